import pytest

from core.errors import Stale
from disputes.rules import Decision
from games.services import moves, stoppages
from tests.disputes.helpers import owes, own_up, page, question, result, rule, sheet, turns
from tests.games_played import MONDAY, fresh, guess


def test_the_wronged_side_is_corrected_and_catches_up(miscounted, ben, judy):
    turns(miscounted, "1357", "1357")
    rule(question(miscounted, ben), judy, Decision.STANDARD)
    assert [stands for *_, stands in sheet(miscounted, 0)] == [True, True, True]
    assert [stands for *_, stands in sheet(miscounted, 1)] == [True, False, False]
    assert fresh(miscounted).turns[1].given == (1, 1)
    assert owes(turns(miscounted, "2468")) == ["", "guess"]
    assert owes(turns(miscounted, "2469")) == ["guess", ""]


def test_wrong_clues_in_struck_turns_are_corrected_too(game, ann):
    turns(game, "1234", ("1234", (1, 1)), "5678", ("5678", (0, 0)))
    own_up(game, ann, 2)
    assert sheet(game, 1) == [("1234", (1, 2), True), ("5678", (1, 0), False)]


def test_miscounts_by_both_sides_take_each_back_to_its_own(game, ben, judy):
    turns(game, "1234", ("1234", (1, 1)), ("5678", (2, 0)), "5678", "1357", "1357")
    rule(question(game, ben), judy, Decision.STANDARD)
    assert sheet(game, 0) == [
        ("1234", (0, 1), True),
        ("5678", (0, 1), True),
        ("1357", (1, 1), False),
    ]
    assert [stands for *_, stands in sheet(game, 1)] == [True, False, False]
    assert owes(game) == ["", "guess"]


def test_a_second_miscount_in_the_catch_up_goes_back_only_to_itself(miscounted, ann, ben, judy):
    turns(miscounted, "1357", "1357", "2468", "2468")
    own_up(miscounted, ann)
    turns(miscounted, ("1235", (0, 0)), "1236")
    rule(question(miscounted, ben, None), judy, Decision.STANDARD)
    standing = [(text, clue) for text, clue, stands in sheet(miscounted, 1) if stands]
    assert standing == [("1234", (1, 2)), ("1235", (1, 1))]
    assert len(sheet(miscounted, 1)) == 6


def test_the_site_counts_the_uncounted_guess_of_the_offender(miscounted, ann, ben, judy):
    guess(miscounted, ann, "9035")
    rule(question(miscounted, ben), judy, Decision.STANDARD)
    assert sheet(miscounted, 0)[-1] == ("9035", (2, 2), True)
    assert fresh(miscounted).turns[-1].counted_by is None


def test_the_offenders_crack_stands_and_can_be_beaten(miscounted, ben, judy):
    turns(miscounted, "9053")
    rule(question(miscounted, ben), judy, Decision.STANDARD)
    turns(miscounted, "4271")
    assert result(miscounted) == ("second_wins", "cracked")


def test_questioning_the_wrong_one_of_your_clues_still_puts_things_right(miscounted, ben, judy):
    rule(question(miscounted, ben, 2), judy, Decision.STANDARD)
    assert sheet(miscounted, 1)[0] == ("1234", (1, 2), True)


def test_a_guess_typed_before_the_ruling_is_stale(miscounted, ann, ben):
    number = turns(miscounted, "1357").sides[1].next_turn_number
    own_up(miscounted, ann)
    with pytest.raises(Stale):
        moves.make_guess(game_id=miscounted.pk, player=ben, text="2468", number=number, now=MONDAY)


def test_a_ruling_does_not_restart_a_paused_league(miscounted, ben, judy):
    stoppages.stop(fresh(miscounted), "league", MONDAY)
    game = rule(question(miscounted, ben), judy, Decision.STANDARD)
    assert (game.stopped_for, game.sides[1].deadline) == (["league"], None)


def test_both_sides_read_the_ruling_and_the_struck_turn(client, miscounted, ann, ben, judy):
    rule(question(miscounted, ben), judy, Decision.STANDARD, "Two cows, not one.")
    for player in (ann, ben):
        html = page(client, player, miscounted.get_absolute_url())
        assert "Two cows, not one." in html
        assert "ben gets the true clue for turn 1. That strikes out 1 later turn" in html
        assert "judy made this ruling." in html
        assert '<li class="struck">' in html
