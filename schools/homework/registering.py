"""Homework's place in the hooks of the apps below."""

from accounts import home_cards
from accounts import hooks as accounts
from accounts.roles import Role
from games import hooks as game_hooks
from schools import hooks as schools
from schools.homework import card, games, personal_data, setting


def register() -> None:
    home_cards.add("homework", Role.PUPIL, card.card)
    accounts.export_person.append(personal_data.export)
    accounts.erase_person.add("homework", personal_data.erase)
    game_hooks.page_parts.add("homework", games.page_parts)
    game_hooks.result_is_final.add("review", games.show_result)
    game_hooks.hint_taken.append(games.note_hint)
    schools.register_changed.append(setting.give_to_newcomers)
