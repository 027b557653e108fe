"""A game in which the computer keeps a secret and never guesses."""

import pytest

from games.models import OPEN_PLAY
from games.rules import CodeSpace
from games.services import moves
from games.services.starting import start_solo
from lobby.records import record_of
from tests.games_played import MONDAY, fresh, guess


@pytest.fixture
def game(client, ann):
    client.force_login(ann)
    return start_solo(
        player=ann, space=CodeSpace(), secret="4271", origin="", venue=OPEN_PLAY, now=MONDAY
    )


def test_the_player_guesses_at_once_with_no_rival_and_no_hint(client, game, ann):
    guess(game, ann, "1234")
    page = client.get(game.get_absolute_url()).text
    assert [turn.seat for turn in fresh(game).turns] == [0]
    assert 'name="guess"' in page
    assert "The computer&#x27;s guesses" not in page
    assert "The computer's guesses" not in page
    assert client.get(f"{game.get_absolute_url()}hint/").status_code == 404


def test_a_crack_ends_it_and_is_reviewed_but_is_no_win_on_the_record(client, game, ann):
    guess(game, ann, "4271")
    assert "You cracked it!" in client.get(game.get_absolute_url()).text
    assert len(client.get(f"{game.get_absolute_url()}review/").context["sheets"]) == 1
    assert record_of(ann).practice.played == 0


def test_giving_up_is_no_loss(client, game, ann):
    moves.resign(game_id=game.pk, player=ann, now=MONDAY)
    assert "Good try" in client.get(game.get_absolute_url()).text
    assert "Stopped" in client.get("/").text


def test_the_notes_speak_of_no_other_side(client, game):
    page = client.get(game.get_absolute_url()).text
    assert 'placeholder="What have you worked out?"' in page
    assert "other side" not in page
