"""The table, from a division's results."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import groupby
from typing import NamedTuple

from games.rules import Fate

POINTS = {Fate.WON: 2, Fate.DRAWN: 1, Fate.LOST: 0}
FORM_LENGTH = 5
NOBODY = 0  # The second team in the score of a Swiss bye.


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

    OPPONENTS = auto()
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
    head_to_head: int = 0  # Its points against the teams that are level with it on games too.
    opponents: int = 0  # In a Swiss table, the sum of its opponents' points.
    rivals: list[int] = field(default_factory=list)  # Their figures, by the rule that `tie` names.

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
    def is_shared(self) -> bool:
        return self.tie == Tie.SHARED

    @property
    def form(self) -> list[Fate]:
        return self.fates[-FORM_LENGTH:]


def standings(
    teams: Sequence[int],
    scores: Iterable[Score],
    withdrawn: Collection[int] = (),
    *,
    swiss: bool = False,
) -> list[Standing]:
    """Give `scores` oldest first. Those of a team that is not in `teams` are left out.

    Teams that share a place keep the order in which they were given. One that has `withdrawn`
    ranks below every team that stayed.
    """
    rows = {team: Standing(team) for team in teams}
    counted = [
        score
        for score in scores
        if score.first in rows and (score.second in rows or (swiss and score.second == NOBODY))
    ]
    for score in counted:
        for row in (rows[team] for team in (score.first, score.second) if team in rows):
            fate, ours, theirs = score.seen_by(row.team)
            row.fates.append(fate)
            row.points += POINTS[fate]
            row.games_for += ours
            row.games_against += theirs
    for score in counted if swiss else ():
        if score.second in rows:
            rows[score.first].opponents += rows[score.second].points
            rows[score.second].opponents += rows[score.first].points

    table: list[Standing] = []
    for group in _ranked(rows.values(), lambda row: row.team not in withdrawn):
        for level in _ranked(group, lambda row: row.points):
            for sharing in _break_swiss_ties(level) if swiss else _break_ties(level, counted):
                for row in sharing:
                    row.place = len(table) + 1
                table += sharing
    return table


def _break_ties(level_on_points: list[Standing], scores: list[Score]) -> Iterator[list[Standing]]:
    """Each group that shares a place, best first."""
    for level_on_games in _ranked(level_on_points, lambda row: row.games_for):
        head_to_head = _points_among(level_on_games, scores)
        for sharing in _ranked(level_on_games, head_to_head):
            for row in sharing:
                row.head_to_head = head_to_head(row)
                if len(sharing) > 1:
                    row.tie = Tie.SHARED
                elif len(level_on_games) > 1:
                    row.tie = Tie.HEAD_TO_HEAD
                    row.rivals = [head_to_head(each) for each in level_on_games if each is not row]
                elif len(level_on_points) > 1:
                    row.tie = Tie.GAMES_WON
                    row.rivals = [each.games_for for each in level_on_points if each is not row]
            yield sharing


def _break_swiss_ties(level_on_points: list[Standing]) -> Iterator[list[Standing]]:
    for still_level in _ranked(level_on_points, lambda row: row.opponents):
        for sharing in _ranked(still_level, lambda row: row.games_for):
            for row in sharing:
                if len(sharing) > 1:
                    row.tie = Tie.SHARED
                elif len(still_level) > 1:
                    row.tie = Tie.GAMES_WON
                    row.rivals = [each.games_for for each in still_level if each is not row]
                elif len(level_on_points) > 1:
                    row.tie = Tie.OPPONENTS
            yield sharing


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
