from datetime import timedelta

import pytest

from games.rules import Seat, Verdict
from leagues.rules.closing import Progress, absentees, at_closing_date, drops_out

IDLE = Progress()
STARTED = Progress(acted=True)
OUT_OF_TURNS = Progress(acted=True, finished=True)
SLOW = Progress(acted=True, kept_waiting=timedelta(days=3))
SLOW_CRACK = Progress(acted=True, cracked=True, kept_waiting=timedelta(days=4))


@pytest.mark.parametrize(
    ("first", "second", "own_pace", "verdict"),
    [
        (SLOW_CRACK, STARTED, False, Verdict.FIRST_WINS),
        (SLOW, STARTED, False, Verdict.SECOND_WINS),
        (SLOW, SLOW, False, Verdict.DRAW),
        (OUT_OF_TURNS, SLOW_CRACK, True, Verdict.SECOND_WINS),
        (SLOW, IDLE, True, Verdict.FIRST_WINS),
        (STARTED, OUT_OF_TURNS, True, Verdict.SECOND_WINS),
        (SLOW, STARTED, True, Verdict.DRAW),
    ],
)
def test_an_unfinished_game_is_decided(first, second, own_pace, verdict):
    assert at_closing_date(first, second, own_pace=own_pace).verdict == verdict


def test_a_team_that_never_acted_forfeits_unless_the_other_resigned():
    assert absentees([Seat.FIRST], winner=Seat.FIRST) == {Seat.SECOND}
    assert absentees([], winner=None) == {Seat.FIRST, Seat.SECOND}
    assert absentees([Seat.FIRST], winner=Seat.SECOND) == set()


def test_a_team_drops_out_with_under_half_of_its_fixtures_played():
    assert drops_out(played=2, fixtures=6)
    assert not drops_out(played=3, fixtures=6)
