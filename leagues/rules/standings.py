"""The table, from a division's results."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import groupby
from typing import NamedTuple

from games.rules import Fate

POINTS = {Fate.WON: 2, Fate.DRAWN: 1, Fate.LOST: 0}
FORM_LENGTH = 5


class Score(NamedTuple):
    """A fixture that counts, between two teams named by number."""

    first: int
    second: int
    first_won: int
    second_won: int
    both_lose: bool = False

    def seen_by(self, team: int) -> tuple[Fate, int, int]:
        """The team's fate, its games for and its games against."""
        ours, theirs = self.first_won, self.second_won
        if team == self.second:
            ours, theirs = theirs, ours
        if self.both_lose or ours < theirs:
            return Fate.LOST, ours, theirs
        return Fate.WON if ours > theirs else Fate.DRAWN, ours, theirs


class Tie(StrEnum):
    """What settled the place of a team that is level with another on points."""

    GAMES_WON = auto()
    HEAD_TO_HEAD = auto()
    SHARED = auto()


@dataclass
class Standing:
    team: int
    place: int = 0
    points: int = 0
    games_for: int = 0
    games_against: int = 0
    fates: list[Fate] = field(default_factory=list)
    tie: Tie | None = None

    @property
    def played(self) -> int:
        return len(self.fates)

    @property
    def won(self) -> int:
        return self.fates.count(Fate.WON)

    @property
    def drawn(self) -> int:
        return self.fates.count(Fate.DRAWN)

    @property
    def lost(self) -> int:
        return self.fates.count(Fate.LOST)

    @property
    def form(self) -> list[Fate]:
        return self.fates[-FORM_LENGTH:]


def standings(teams: Sequence[int], scores: Iterable[Score]) -> list[Standing]:
    """Give `scores` oldest first. Those of a team that is not in `teams` are left out.

    Teams that share a place keep the order in which they were given.
    """
    rows = {team: Standing(team) for team in teams}
    counted = [score for score in scores if score.first in rows and score.second in rows]
    for score in counted:
        for row in (rows[score.first], rows[score.second]):
            fate, ours, theirs = score.seen_by(row.team)
            row.fates.append(fate)
            row.points += POINTS[fate]
            row.games_for += ours
            row.games_against += theirs

    table: list[Standing] = []
    for level_on_points in _ranked(rows.values(), lambda row: row.points):
        for level_on_games in _ranked(level_on_points, lambda row: row.games_for):
            for sharing in _ranked(level_on_games, _points_among(level_on_games, counted)):
                ties = {
                    Tie.SHARED: sharing,
                    Tie.HEAD_TO_HEAD: level_on_games,
                    Tie.GAMES_WON: level_on_points,
                }
                for row in sharing:
                    row.place = len(table) + 1
                    row.tie = next((tie for tie, level in ties.items() if len(level) > 1), None)
                table += sharing
    return table


def _ranked(rows: Iterable[Standing], measure: Callable[[Standing], int]) -> list[list[Standing]]:
    """Best first, in groups that are level."""
    return [list(level) for _, level in groupby(sorted(rows, key=measure, reverse=True), measure)]


def _points_among(rows: list[Standing], scores: list[Score]) -> Callable[[Standing], int]:
    teams = {row.team for row in rows}
    points: Counter[int] = Counter()
    for score in scores if len(teams) > 1 else ():
        if score.first in teams and score.second in teams:
            for team in (score.first, score.second):
                points[team] += POINTS[score.seen_by(team)[0]]
    return lambda row: points[row.team]
