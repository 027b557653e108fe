from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        from accounts import home_cards
        from accounts import hooks as accounts
        from accounts.roles import Role
        from games import hooks as games
        from leagues import hooks as leagues
        from lobby import personal_data
        from lobby.challenges import mail, pages, rematch, services
        from lobby.classmates import again
        from lobby.classmates import card as classmates
        from lobby.classmates.services import follow_the_register
        from lobby.models import Block, Challenge
        from lobby.open_play import hooks as open_play
        from lobby.ratings import wiring as ratings
        from notifications import hooks as notifications
        from notifications.hooks import Kind, Reach
        from schools import hooks as schools

        ratings.connect()
        accounts.export_person.append(personal_data.export)
        accounts.no_loss += [Block, Challenge]  # One that was accepted has left a game.
        accounts.lock_after_people.add("challenges", personal_data.lock_challenges)
        accounts.erase_person.add("challenges", personal_data.erase)
        games.page_parts.add("rematch", rematch.page_parts, again.page_parts)
        home_cards.add("classmates", Role.PUPIL, classmates.card)
        schools.register_changed.append(follow_the_register)
        leagues.are_blocked.append(services.are_blocked)
        open_play.register()
        notifications.kinds |= {
            mail.CHALLENGED: Kind(mail.compose_invitation, Reach.EVERY_TURN),
            mail.ACCEPTED: Kind(mail.compose_acceptance, Reach.EVERY_TURN),
            mail.DECLINED: Kind(mail.compose_refusal, Reach.EVERY_TURN),
        }
        notifications.given_up.append(pages.show_bounce)
        notifications.digest_items.append(mail.digest_items)
