"""What lessons add to the apps below."""

from accounts import home_cards
from accounts import hooks as accounts
from accounts.roles import Role
from core import jobs
from games import hooks as games
from schools.lessons import board, personal_data, services, ways_in


def register() -> None:
    accounts.keeps_signed_in[board.SCREEN] = board.is_on
    accounts.keeps_signed_in[board.PUPILS_SCREEN] = board.is_on_for
    accounts.export_person.append(personal_data.export)
    accounts.note_erasure.append(personal_data.note_erasure)
    games.replay_started.append(services.follow_replay)
    games.page_parts.add("lesson", ways_in.page_parts)
    home_cards.add("lesson", Role.PUPIL, ways_in.home_card)
    jobs.every_round.add("schools", services.end_forgotten)
