from django.apps import AppConfig


class SchoolsConfig(AppConfig):
    name = "schools"

    def ready(self) -> None:
        from accounts import home_cards, roles
        from accounts import hooks as accounts
        from core import jobs, to_do
        from games import hooks as games
        from leagues import hooks as leagues
        from notifications import hooks as notifications
        from notifications.hooks import Kind, Reach
        from puzzles import hooks as puzzles
        from schools import admin, names, personal_data
        from schools.homework import registering as homework
        from schools.leagues import (
            announcements,
            guest_schools,
            invitation_mail,
            league_hooks,
            reminders,
            team_names,
        )
        from schools.leagues import personal_data as in_leagues
        from schools.lessons import registration as lessons
        from schools.records import log
        from schools.retention import job as retention
        from schools.retention import mail as warning_mail
        from schools.retention import to_do as overdue
        from schools.settings import services as settings
        from schools.staff import guarded, successors, two_factor
        from schools.staff import home_cards as for_teachers

        roles.found_in[roles.Role.TEACHER] = "schools_school_teachers WHERE user_id = {user}"
        accounts.real_names.append(names.real_names)
        accounts.teaches_in.append(guarded.teaches_in)
        accounts.needs_two_factor_in.append(guarded.needs_two_factor_in)
        accounts.export_person += [personal_data.export, in_leagues.export]
        accounts.erasure_obstacles.append(personal_data.obstacle)
        accounts.lock_before_people.append(personal_data.lock_schools)
        accounts.removal_warnings.append(successors.removal_warnings)
        to_do.sources.append(admin.to_do)
        accounts.note_erasure.append(log.note_erasure)
        accounts.erase_person.add("schools", in_leagues.erase, personal_data.erase)
        home_cards.add("lesson", roles.Role.TEACHER, for_teachers.lessons_card)
        home_cards.add("classes", roles.Role.TEACHER, for_teachers.classes_card)
        games.result_is_final.add("lesson", for_teachers.follow_result)
        lessons.register()
        homework.register()
        games.blocked_words.append(settings.words_blocked_for)
        puzzles.blocked_words += [settings.words_blocked_for, settings.words_blocked_by]
        leagues.schools.append(league_hooks.schools)
        leagues.pupils.append(league_hooks.pupils)
        leagues.pupil_named_in.append(team_names.pupil_named_in)
        leagues.ready_made_names.append(team_names.ready_made)
        leagues.organiser_left.append(guest_schools.stop_links)
        leagues.season_followed.append(guest_schools.invite_back)
        jobs.every_round.add("schools", team_names.check_where_due)
        jobs.every_round.add("upkeep", guest_schools.forget_old, retention.run)
        to_do.sources.append(overdue.lines)
        notifications.kinds[warning_mail.KIND] = Kind(warning_mail.compose, Reach.ALWAYS)
        notifications.kinds[successors.KIND] = Kind(successors.compose, Reach.ALWAYS)
        notifications.kinds[two_factor.KIND] = Kind(two_factor.compose, Reach.ALWAYS)
        for kind, compose in (
            (invitation_mail.INVITED_BACK, invitation_mail.compose_for_a_teacher),
            (announcements.KIND, announcements.compose),
            (reminders.KIND, reminders.compose),
        ):
            notifications.kinds[kind] = Kind(compose, Reach.UNLESS_NONE)
