"""How each pupil is getting on, from the reviews of their finished games."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from games.review.summaries import Summary, summaries_of
from schools.models import Pupil

GAMES_COMPARED = 5
GAMES_DRAWN = 30


class Share(NamedTuple):
    times: int
    out_of: int


@dataclass(frozen=True, repr=False)
class Progress:
    pupil: Pupil
    games: list[Summary]  # Oldest first.

    @property
    def accuracies(self) -> list[float]:
        return [game.accuracy for game in self.games if game.accuracy is not None]

    @property
    def accuracy(self) -> int | None:
        return round(fmean(self.accuracies)) if self.accuracies else None

    @property
    def change(self) -> int | None:
        """The latest games' accuracy less the earliest games'. No game is in both."""
        compared = min(GAMES_COMPARED, len(self.accuracies) // 2)
        if not compared:
            return None
        return round(fmean(self.accuracies[-compared:]) - fmean(self.accuracies[:compared]))

    @property
    def line(self) -> str:
        """The latest accuracies as the points of a chart 300 wide and 100 high."""
        drawn = self.accuracies[-GAMES_DRAWN:]
        if len(drawn) < 2:
            return ""
        step = 300 / (len(drawn) - 1)
        return " ".join(f"{n * step:.0f},{100 - value:.0f}" for n, value in enumerate(drawn))

    @property
    def ignored(self) -> Share:
        return Share(
            sum(game.clues_ignored for game in self.games),
            sum(game.guesses_made for game in self.games),
        )

    @property
    def miscounted(self) -> Share:
        return Share(
            sum(game.miscounts for game in self.games), sum(game.counts_made for game in self.games)
        )


def progress_of(pupils: Sequence[Pupil], *, with_teams: bool = True) -> list[Progress]:
    by_user = {pupil.pk: Progress(pupil, []) for pupil in pupils}
    for summary in summaries_of([pupil.user for pupil in pupils]):
        if with_teams or not summary.is_team:
            by_user[summary.user_id].games.append(summary)
    return list(by_user.values())
