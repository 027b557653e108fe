from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import hooks as accounts
        from games import mail, personal_data
        from games.services import deadlines, notices
        from notifications import hooks as notifications
        from notifications.hooks import Kind, Reach

        accounts.export_person.append(personal_data.export)
        accounts.erase_person.append(personal_data.erase)
        notifications.kinds |= {
            notices.TURN: Kind(mail.compose_turn, Reach.EVERY_TURN),
            notices.RESULT: Kind(mail.compose_result, Reach.EVERY_TURN),
            # A one-day turn can fall between two digests, so digest readers get this too.
            notices.REMINDER: Kind(mail.compose_reminder, Reach.UNLESS_NONE),
        }
        notifications.digest_items.append(mail.digest_items)
        notifications.jobs.append(deadlines.sweep)
