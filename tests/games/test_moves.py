import pytest

from core.errors import Refused, Stale
from games.errors import NotPlaying
from games.models import Turn
from games.rules import Ending, Verdict
from games.services import moves
from games.services.pad import write_on_pad
from tests.games_played import MONDAY, count, fresh, guess, new_game, play


def test_a_whole_game_ends_with_a_result(ann, ben):
    game = play(new_game(ann, ben), "1234", "5678", "9053", "4217")

    assert game.result.outcome == (Verdict.FIRST_WINS, Ending.CRACKED)
    assert [(side.owes, side.deadline) for side in game.sides] == [("", None), ("", None)]


def test_a_leading_zero_is_kept(ann, ben):
    game = play(new_game(ann, ben, secrets=("0123", "0456"), leading_zero=True), "0456", "0132")

    assert [(turn.guess, turn.clue) for turn in game.turns] == [("0456", (4, 0)), ("0132", (2, 2))]


def test_a_move_out_of_turn_changes_nothing(ann, ben):
    with pytest.raises(Stale, match="not your turn"):
        guess(new_game(ann, ben), ben, "1234")
    assert not Turn.objects.exists()


def test_a_stale_tab_changes_nothing_even_on_my_turn(ann, ben):
    game = play(new_game(ann, ben), "1234", "5678")

    with pytest.raises(Stale, match="played already"):
        moves.make_guess(game_id=game.pk, player=ann, text="2345", number=1, now=MONDAY)
    assert Turn.objects.count() == 2


def test_nothing_can_be_done_after_the_end(ann, ben):
    game = play(new_game(ann, ben, instant_win=True), "9053")

    with pytest.raises(Stale, match="has ended"):
        guess(game, ben, "4271")
    with pytest.raises(Stale, match="has ended"):
        moves.resign(game_id=game.pk, player=ann, now=MONDAY)
    assert (Turn.objects.count(), game.results.count()) == (1, 1)


def test_an_outsider_cannot_act(ann, ben, olga):
    with pytest.raises(NotPlaying):
        moves.resign(game_id=new_game(ann, ben).pk, player=olga, now=MONDAY)


def test_a_secret_is_locked_once(ann, ben):
    game = new_game(ann, ben, secrets=("", ""))
    moves.lock_secret(game_id=game.pk, player=ben, text=None, now=MONDAY)
    moves.lock_secret(game_id=game.pk, player=ann, text="4 2 7 1", now=MONDAY)

    with pytest.raises(Stale, match="already locked"):
        moves.lock_secret(game_id=game.pk, player=ann, text="1234", now=MONDAY)
    first, second = fresh(game).sides
    assert (first.secret, first.owes) == ("4271", "guess")
    assert second.secret in game.space.codes()


def test_either_side_can_resign_out_of_turn(ann, ben):
    game = moves.resign(game_id=new_game(ann, ben).pk, player=ben, now=MONDAY)

    assert game.result.outcome == (Verdict.FIRST_WINS, Ending.RESIGNED)


def test_a_game_can_be_aborted_until_the_first_guess(ann, ben):
    begun = play(new_game(ann, ben), "1234")
    fixed = new_game(ann, ben, setting={"abortable": False})

    aborted = moves.abort(game_id=new_game(ann, ben).pk, player=ben, now=MONDAY)

    assert aborted.result.outcome == (Verdict.NO_RESULT, Ending.ABORTED)
    with pytest.raises(Refused, match="too late"):
        moves.abort(game_id=begun.pk, player=ben, now=MONDAY)
    with pytest.raises(Refused, match="cannot be called off"):
        moves.abort(game_id=fixed.pk, player=ben, now=MONDAY)


def test_a_count_is_stored_as_given_and_leads_to_my_own_guess(ann, ben):
    game = play(new_game(ann, ben, by_hand=True), "9035")

    with pytest.raises(Refused, match="3 bulls, 1 cow cannot happen"):
        count(game, ben, 3, 1)
    game = count(game, ben, 1, 1)

    assert (game.turns[0].given, game.sides[1].owes) == ((1, 1), "guess")
    with pytest.raises(Stale, match="counted already"):
        count(game, ben, 2, 2)


def test_the_pad_keeps_marks_and_notes_and_makes_no_form_stale(ann, ben):
    game = new_game(ann, ben)
    pad = {"game_id": game.pk, "player": ann, "now": MONDAY}

    write_on_pad(marks={"1": "out", "2": "in"}, notes="try\r\n9", **pad)
    write_on_pad(marks={"1": "", "0@2": "here"}, notes=None, **pad)
    with pytest.raises(Refused, match="2001 characters"):
        write_on_pad(marks={}, notes="x" * 2001, **pad)

    side = moves.make_guess(text="1234", number=1, **pad).sides[0]
    assert (side.pad_marks, side.pad_notes) == ({"2": "in", "0@2": "here"}, "try\n9")
