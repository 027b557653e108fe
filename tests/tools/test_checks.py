"""The fault drill's checks pass a sound site, and notice each kind of damage."""

import pytest

from games.models import Game, Side, Turn
from games.rules import Options
from lobby.challenges.services import accept, make_challenge
from notifications.models import OutgoingMail, Status
from tests.games_played import MONDAY, new_game, play
from tests.smtp import deliver
from tools.drills import checks
from tools.drills.traffic import Move


@pytest.fixture
def game(ann, ben):
    return play(new_game(ann, ben), "1234", "5678")


def test_a_lost_move_and_a_doubled_one_are_noticed(game):
    first, second = Move(game.pk, 0, 1, "1234"), Move(game.pk, 1, 1, "5678")
    third = Move(game.pk, 0, 2, "1234")
    assert list(checks.moves_are_stored_once([first, second])) == []
    assert list(checks.moves_are_stored_once([first, second, third])) == [
        f"Acknowledged, but lost: {third}"
    ]
    play(game, "1234")
    assert list(checks.moves_are_stored_once([first, second])) == [
        f"Stored more often than it was made: {third}"
    ]


@pytest.mark.parametrize(
    ("damage", "flaw"),
    [
        (lambda: Turn.objects.filter(seat=0).delete(), "has an illegal turn: OutOfTurn"),
        (lambda: Turn.objects.update(guess="1123"), "has an illegal turn: NotACode"),
        (lambda: Turn.objects.update(bulls=3), "has a turn with the wrong clue or number"),
        (lambda: Turn.objects.filter(seat=1).delete(), "is waiting for the wrong side"),
        (lambda: Side.objects.update(deadline=None), "is waiting for the wrong side"),
        (lambda: Side.objects.update(next_turn_number=1), "expects the wrong turn next"),
    ],
)
def test_a_half_written_game_is_noticed(game, damage, flaw):
    assert list(checks.games_are_legal()) == []
    damage()
    assert list(checks.games_are_legal()) == [f"Game {game.pk} {flaw}"]


def test_a_won_game_without_its_result_is_noticed(game):
    play(game, "9053", "5679")
    assert list(checks.games_are_legal()) == []
    Game.objects.update(result=None, finished_at=None)
    assert list(checks.games_are_legal()) == [f"Game {game.pk} has the wrong result"]


def test_mail_that_was_lost_or_never_queued_is_noticed(game, smtp):
    deliver(MONDAY.replace(hour=13))
    arrived = {message["Message-ID"] for message in smtp.messages}
    mail = OutgoingMail.objects.get(status=Status.SENT)
    untold = f"No turn mail reached seat 0 of game {game.pk}"

    assert list(checks.due_mail_has_arrived(arrived)) == []
    assert list(checks.due_mail_has_arrived(set())) == [
        f"Mail {mail.key} is sent, and has not arrived",
        untold,
    ]
    mail.delete()
    assert list(checks.due_mail_has_arrived(arrived)) == [untold]


def test_the_mail_of_acceptance_counts_for_the_first_turn(ann, ben, smtp):
    terms = {"options": Options(), "secret": "4271", "first_move": "me"}
    challenge = make_challenge(challenger=ann, now=MONDAY, **terms)
    accept(token=challenge.token, player=ben, secret="9053", now=MONDAY)
    deliver(MONDAY.replace(hour=13))
    assert list(checks.due_mail_has_arrived({each["Message-ID"] for each in smtp.messages})) == []


def test_a_missing_result_mail_is_noticed(game, smtp):
    play(game, "9053", "5679")
    deliver(MONDAY.replace(hour=13))
    OutgoingMail.objects.filter(kind="result", user__username="ben").delete()
    assert list(checks.due_mail_has_arrived({each["Message-ID"] for each in smtp.messages})) == [
        f"No result mail reached seat 1 of game {game.pk}"
    ]
