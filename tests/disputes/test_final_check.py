from datetime import timedelta

from disputes.models import Case
from disputes.rules import Decision
from tests.disputes.helpers import (
    by_hand,
    open_dispute,
    owes,
    page,
    question,
    resign,
    result,
    rule,
    sheet,
    turns,
)
from tests.games_played import MONDAY, fresh, guess, sweep

LATER = MONDAY + timedelta(days=4)


def test_a_loss_after_a_wrong_clue_is_held_with_the_secrets_hidden(client, miscounted, ben):
    turns(miscounted, "9053", "1357")
    assert result(miscounted) is None
    assert open_dispute(miscounted).kind == "final_check"
    html = page(client, ben, miscounted.get_absolute_url())
    assert "the final check found a wrong count" in html
    assert "4271" not in html


def test_a_draw_after_a_wrong_clue_is_held(miscounted):
    turns(miscounted, "9053", "4271")
    assert fresh(miscounted).held_result.verdict == "draw"


def test_a_win_in_spite_of_a_wrong_clue_stands(miscounted):
    turns(miscounted, "1357", "4271")
    assert result(miscounted) == ("second_wins", "cracked")
    assert not Case.objects.exists()


def test_a_wrong_clue_that_was_never_used_changes_nothing(ann, ben):
    game = turns(by_hand(ann, ben, instant_win=True), "1234", ("1234", (1, 1)), "9053")
    assert result(game) == ("first_wins", "cracked")


def test_an_offender_who_resigns_loses(miscounted, ann):
    resign(miscounted, ann)
    assert result(miscounted) == ("second_wins", "resigned")


def test_an_offender_who_runs_out_of_time_loses(miscounted):
    sweep(LATER)
    assert result(miscounted) == ("second_wins", "time")


def test_a_held_resignation_and_an_uncounted_guess_are_withdrawn(game, ben, judy):
    turns(game, "1234", ("1234", (1, 1)), "5678")
    guess(game, ben, "5678")
    resign(game, ben)
    rule(open_dispute(game), judy, Decision.STANDARD)
    assert sheet(game, 1) == [("1234", (1, 2), True), ("5678", None, False)]
    assert owes(game) == ["", "guess"]
    assert [past.ending for past in game.results.all()] == ["resigned"]


def test_a_held_time_out_is_withdrawn_and_the_clock_starts_afresh(game, judy):
    turns(game, "1234", ("1234", (1, 1)), "5678")
    sweep(LATER)
    assert fresh(game).held_result.ending == "time"
    game = rule(open_dispute(game), judy, Decision.STANDARD, now=LATER)
    assert game.sides[1].deadline == LATER + timedelta(days=3)


def test_a_dismissed_clue_does_not_hold_the_result(miscounted, ben, judy):
    rule(question(miscounted, ben), judy, Decision.DISMISS)
    turns(miscounted, "9053", "1357")
    assert result(miscounted) == ("first_wins", "cracked")


def test_a_miscount_on_the_ninth_turn_of_three_strikes_gives_the_tenth_back(ann, ben, judy):
    game = by_hand(ann, ben, three_strikes=True)
    turns(game, *["1234"] * 17, ("1234", (0, 0)), "9012", "5678")
    assert fresh(game).held_result.outcome == ("first_wins", "last_turn_bulls")
    rule(open_dispute(game), judy, Decision.STANDARD)
    assert sheet(game, 1)[-2:] == [("1234", (1, 2), True), ("5678", (1, 0), False)]
    turns(game, "4270")
    assert result(game) == ("second_wins", "last_turn_bulls")
