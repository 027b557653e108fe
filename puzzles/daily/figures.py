"""A player's streak and spread of guesses, worked out from their games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

FEWEST, MOST = 3, 10  # The spread's first and last rows take in all beyond them.
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Figures:
    played: int
    cracked: int
    streak: int
    best_streak: int
    spread: dict[int, int]

    @property
    def commonest(self) -> int:
        return max(self.spread.values())


def figures_of(results: Mapping[date, int | None], *, still_open: date) -> Figures:
    """`results` has the guesses that each finished game's crack took, or None.

    `still_open` is the earliest date that the player may yet crack, so it breaks no streak.
    """
    cracks = {day: guesses for day, guesses in results.items() if guesses}
    runs: dict[date, int] = {}
    for day in sorted(cracks):
        runs[day] = runs.get(day - DAY, 0) + 1
    rows = Counter(min(max(guesses, FEWEST), MOST) for guesses in cracks.values())
    return Figures(
        played=len(results),
        cracked=len(cracks),
        streak=runs.get(max([still_open - DAY, *results]), 0),
        best_streak=max(runs.values(), default=0),
        spread={guesses: rows[guesses] for guesses in range(FEWEST, MOST + 1)},
    )
