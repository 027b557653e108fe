from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from accounts import hooks as accounts
        from accounts import roles
        from games import hooks as games
        from leagues import locks
        from leagues.huddle import turn_page as huddle
        from leagues.matches import progress
        from leagues.matches import turn_page as matches
        from leagues.models import TeamInvitation
        from leagues.roles import FOUND_IN
        from leagues.season import personal_data as seasons
        from leagues.teams import mail, personal_data
        from notifications import hooks as notifications
        from notifications.hooks import Kind, Reach

        roles.found_in |= FOUND_IN
        accounts.export_person.append(personal_data.export)
        accounts.no_loss.append(TeamInvitation)
        accounts.lock_after_people.add("leagues", locks.lock_all_of)
        accounts.erase_person.add("leagues", seasons.erase)
        accounts.erase_person.add("teams", personal_data.erase)
        games.result_is_final.add("match", progress.follow_result)
        games.side_finished.append(progress.follow_early_finish)
        games.replay_started.append(progress.enter_replay)
        games.result_notes.append(matches.result_notes)
        games.page_parts.add("match", matches.page_parts)
        games.page_parts.add("huddle", huddle.page_parts)
        games.page_forms |= matches.FORMS | huddle.FORMS
        notifications.kinds[mail.INVITED] = Kind(mail.compose_invitation, Reach.EVERY_TURN)
        notifications.digest_items.append(mail.digest_items)
        self._connect_seasons()

    def _connect_seasons(self) -> None:
        from accounts import home_cards
        from accounts import hooks as accounts
        from accounts.roles import Role
        from core import jobs, to_do
        from disputes import hooks as disputes
        from games import hooks as games
        from leagues import admin, hooks
        from leagues.matches import turn_page as matches
        from leagues.season import (
            calendars,
            closing,
            closing_dates,
            digest,
            fixture_sync,
            idle_teams,
            personal_data,
            successors,
            team_names,
            turn_page,
            worker,
        )
        from leagues.season.home_card import leagues_card
        from leagues.spectators.views import SCREEN
        from leagues.watching import views as watching
        from notifications import hooks as notifications
        from notifications.hooks import Kind, Reach

        accounts.export_person.append(personal_data.export)
        accounts.erasure_obstacles.append(personal_data.obstacle)
        accounts.removal_warnings.append(successors.removal_warnings)
        home_cards.add("leagues", Role.ORGANISER, leagues_card)
        home_cards.add("leagues", Role.TEACHER, leagues_card)
        to_do.sources.append(admin.to_do)
        disputes.before_ruling.append(fixture_sync.lock_league_of)
        disputes.case_changed.append(fixture_sync.follow_case)
        disputes.play_given_back.append(closing_dates.allow_for_replay)
        disputes.facts += [matches.facts_for_a_referee, turn_page.facts_for_a_referee]
        disputes.told_elsewhere.append(digest.tells_of)
        games.calendar_followers.append(calendars.lock_hosted)
        games.calendar_edited.append(calendars.follow_host)
        games.side_acted.append(idle_teams.follow_move)
        games.site_was_down.append(closing.give_back_downtime)
        games.page_parts.add("league", turn_page.page_parts)
        games.team_names_in_mail.append(team_names.name_in_mail)
        hooks.match_changed.append(fixture_sync.follow_match)
        accounts.keeps_signed_in[watching.SCREEN] = watching.is_on_show
        accounts.keeps_signed_in[SCREEN] = lambda viewer, key: True
        jobs.every_round.add("leagues", worker.run)
        notifications.kinds[successors.KIND] = Kind(successors.compose, Reach.ALWAYS)
        notifications.kinds[digest.KIND] = Kind(digest.compose, Reach.EVERY_TURN)
        notifications.digest_items.append(digest.items_for)
