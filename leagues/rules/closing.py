"""What a closing date does to an unfinished game, and when a fixture counts as not played."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from games.rules import Ending, Outcome, Seat, Verdict


@dataclass(frozen=True)
class Progress:
    """How far one side has got in a game."""

    acted: bool = False
    cracked: bool = False  # In a struck turn or not.
    finished: bool = False  # It has no turn left.
    kept_waiting: timedelta = timedelta()


def at_closing_date(first: Progress, second: Progress, *, own_pace: bool) -> Outcome:
    """The first test that tells the two sides apart gives the game."""
    tests = [(first.cracked, second.cracked)]
    if own_pace:
        tests += [(first.acted, second.acted), (first.finished, second.finished)]
    else:
        tests += [
            (first.kept_waiting < second.kept_waiting, second.kept_waiting < first.kept_waiting)
        ]
    for for_first, for_second in tests:
        if for_first != for_second:
            winner = Seat.FIRST if for_first else Seat.SECOND
            return Outcome(Verdict.win_for(winner), Ending.CLOSING_DATE)
    return Outcome(Verdict.DRAW, Ending.CLOSING_DATE)


def absentees(acted: Collection[Seat], *, winner: Seat | None) -> set[Seat]:
    """Who forfeits a finished match by never acting. Resigning earns nobody a walkover."""
    absent = set(Seat) - set(acted)
    return set() if winner in absent else absent


def drops_out(*, played: int, fixtures: int) -> bool:
    """Whether a team that withdraws now takes its results out of the table."""
    return played * 2 < fixtures
