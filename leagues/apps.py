from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from accounts import hooks as accounts
        from games import hooks as games
        from leagues.huddle import parts as huddle
        from leagues.matches import parts as matches
        from leagues.matches import progress
        from leagues.teams import mail, personal_data
        from notifications import hooks as notifications
        from notifications.hooks import Kind, Reach

        accounts.export_person.append(personal_data.export)
        accounts.erase_person.append(personal_data.erase)
        games.result_is_final.append(progress.follow_result)
        games.replay_started.append(progress.enter_replay)
        games.result_notes.append(matches.result_notes)
        games.page_parts.extend([matches.page_parts, huddle.page_parts])
        games.page_forms |= matches.FORMS | huddle.FORMS
        notifications.kinds[mail.INVITED] = Kind(mail.compose_invitation, Reach.EVERY_TURN)
        notifications.digest_items.append(mail.digest_items)
