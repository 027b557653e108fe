from datetime import timedelta

import pytest

from core.errors import Refused, Stale
from disputes.models import Case
from disputes.rules import Decision
from games.services import moves
from tests.disputes.helpers import (
    ben_is_wronged,
    by_hand,
    open_dispute,
    owes,
    own_up,
    question,
    resign,
    result,
    rule,
    sheet,
    turns,
)
from tests.games_played import MONDAY, fresh
from tests.live import totals_of


def test_owning_up_gives_the_standard_ruling_at_once(miscounted, ann):
    own_up(miscounted, ann)
    assert sheet(miscounted, 1) == [("1234", (1, 2), True), ("5678", (1, 0), False)]
    ruling = Case.objects.get().rulings.get()
    assert (ruling.decision, ruling.authority, ruling.made_by) == ("standard", "owning_up", ann)


def test_owning_up_answers_an_open_dispute(miscounted, ann, ben):
    case = question(miscounted, ben)
    own_up(miscounted, ann, None)
    case.refresh_from_db()
    assert (case.decision, case.upheld, Case.objects.count()) == ("standard", True, 1)
    assert owes(miscounted) == ["", "guess"]


def test_owning_up_withdraws_a_held_result(miscounted, ann, ben):
    resign(miscounted, ben)
    own_up(miscounted, ann, None)
    assert fresh(miscounted).is_running


def test_owning_up_to_a_correct_clue_does_nothing(miscounted, ann, ben):
    case = question(miscounted, ben, 2)
    told = totals_of(ann, ben)
    with pytest.raises(Refused, match="You counted right"):
        own_up(miscounted, ann, 2)
    assert open_dispute(miscounted) == case
    assert totals_of(ann, ben) == told


def test_the_wronged_side_learns_nothing_by_owning_up(miscounted, ben):
    with pytest.raises(Refused, match="You counted right"):
        own_up(miscounted, ben, None)


def test_a_double_click_owns_up_once(miscounted, ann):
    own_up(miscounted, ann)
    with pytest.raises(Stale):
        own_up(miscounted, ann)
    assert Case.objects.count() == 1


def test_a_dismissed_miscount_can_still_be_admitted(miscounted, ann, ben, judy):
    rule(question(miscounted, ben), judy, Decision.DISMISS)
    own_up(miscounted, ann)
    assert sheet(miscounted, 1)[0] == ("1234", (1, 2), True)


def test_owning_up_buys_no_time(game, ann):
    turns(game, "1234", ("1234", (1, 1)))
    own_up(game, ann, now=MONDAY + timedelta(days=2))
    assert fresh(game).sides[0].deadline == MONDAY + timedelta(days=3)


def test_a_loser_cannot_own_up_after_the_result(miscounted, ann):
    turns(miscounted, "1357", "4271")
    with pytest.raises(Stale, match="has ended"):
        own_up(miscounted, ann)
    assert result(miscounted) == ("second_wins", "cracked")


def test_a_loser_who_owns_up_before_the_last_guess_still_loses(game, ben):
    turns(game, ("1234", (0, 0)), "1234", "5678", "5678", "9053")
    own_up(game, ben)
    turns(game, "9053")
    assert result(game) == ("first_wins", "cracked")


def test_a_loser_cannot_abort_once_turns_are_struck(miscounted, ann):
    own_up(miscounted, ann)
    with pytest.raises(Stale, match="too late"):
        moves.abort(game_id=miscounted.pk, player=ann, now=MONDAY)


def test_a_loser_cannot_abort_the_replay(ann, ben, judy):
    game = rule(question(ben_is_wronged(by_hand(ann, ben)), ben), judy, Decision.REPLAY)
    with pytest.raises(Refused, match="cannot be called off"):
        moves.abort(game_id=game.follower.pk, player=ann, now=MONDAY)


def test_a_loser_cannot_deny_the_crack(game):
    turns(game, ("9053", (0, 0)), "1234")
    assert result(game) == ("first_wins", "cracked")
