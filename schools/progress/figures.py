"""How each pupil is getting on: the reviews of their finished games, and their homework.

Every average is of one kind of code. Three pictures take far less reasoning than five digits, so
a mixed one would fall whenever a child moved up.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from games.models.options import VARIANT_NAMES
from games.review.rounding import whole
from games.review.summaries import Summary, summaries_of
from schools.homework.standings import Standing, State, history_of, standings_in
from schools.models import Homework, Piece, Pupil, SchoolClass
from schools.names import labels_of

GAMES_COMPARED = 5
GAMES_DRAWN = 30
INSTANT = timedelta(microseconds=1)


class Share(NamedTuple):
    times: int
    out_of: int

    @property
    def percent(self) -> int:
        return whole(100 * self.times / self.out_of)


@dataclass(frozen=True, repr=False)
class Figures:
    """One pupil, and one kind of code."""

    games: list[Summary] = field(default_factory=list)  # Oldest first.
    puzzles: list[Piece] = field(default_factory=list)  # Those that they have solved.

    @property
    def accuracies(self) -> list[float]:
        return [game.accuracy for game in self.games if game.accuracy is not None]

    @property
    def accuracy(self) -> int | None:
        return whole(fmean(self.accuracies)) if self.accuracies else None

    @property
    def change(self) -> int | None:
        """The latest games' accuracy less the earliest games'. No game is in both."""
        compared = min(GAMES_COMPARED, len(self.accuracies) // 2)
        if not compared:
            return None
        return whole(fmean(self.accuracies[-compared:]) - fmean(self.accuracies[:compared]))

    @property
    def line(self) -> str:
        """The latest accuracies as the points of a chart 300 wide and 100 high."""
        drawn = self.accuracies[-GAMES_DRAWN:]
        if len(drawn) < 2:
            return ""
        step = 300 / (len(drawn) - 1)
        return " ".join(f"{n * step:.0f},{100 - value:.0f}" for n, value in enumerate(drawn))

    @property
    def missed(self) -> Share:
        return Share(
            sum(game.clues_ignored for game in self.games),
            sum(game.guesses_made for game in self.games),
        )

    @property
    def miscounted(self) -> Share:
        return Share(
            sum(game.miscounts for game in self.games), sum(game.counts_made for game in self.games)
        )

    @property
    def unaided(self) -> Share:
        return Share(sum(piece.is_unaided for piece in self.puzzles), len(self.puzzles))


@dataclass(frozen=True, repr=False)
class Progress:
    pupil: Pupil
    label: str
    games: list[Summary]  # Oldest first.
    homework: list[Standing]

    @cached_property
    def by_variant(self) -> dict[str, Figures]:
        """Only the kinds of code that they have met, smallest first."""
        found = {variant: Figures() for variant in VARIANT_NAMES}
        for game in self.games:
            found[game.variant].games.append(game)
        for standing in self.homework:
            if standing.homework.kind != Homework.Kind.COUNT:  # Too easy to share a figure.
                solved = (piece for piece in standing.pieces if piece.solved_at)
                found[standing.homework.variant].puzzles.extend(solved)
        return {variant: each for variant, each in found.items() if each.games or each.puzzles}

    @cached_property
    def _states(self) -> Counter[State]:
        """Work that was withdrawn, or left behind in another class, is not held against them."""
        kept = (each for each in self.homework if not each.homework.withdrawn_at)
        return Counter(each.state for each in kept if each.state != State.LEFT)

    @property
    def homework_done(self) -> Share:
        return Share(self._states[State.DONE] + self._states[State.DONE_LATE], self._states.total())

    @property
    def homework_late(self) -> int:
        return self._states[State.OVERDUE] + self._states[State.DONE_LATE]


def progress_of(pupil: Pupil, now: datetime) -> Progress:
    """All that they have done, in any class."""
    label = labels_of([pupil])[pupil.pk]
    return Progress(pupil, label, summaries_of([pupil.user]), history_of(pupil, now))


def progress_in(school_class: SchoolClass, now: datetime, *, with_teams: bool) -> list[Progress]:
    """Its pupils' games in its own school year, and its own homework."""
    school, year = school_class.school, school_class.year
    members = school_class.past_pupils if year else school_class.pupils.filter(archived_at=None)
    pupils = list(members.select_related("user"))
    labels = labels_of(pupils)
    rows = {pupil.pk: Progress(pupil, labels[pupil.pk], [], []) for pupil in pupils}

    before = (school.past_years.filter(pk__lt=year.pk) if year else school.past_years).first()
    since = before.ended_at + INSTANT if before else None
    for game in summaries_of([pupil.user for pupil in pupils], since):
        if (with_teams or not game.is_team) and not (year and game.finished_at > year.ended_at):
            rows[game.user_id].games.append(game)
    for standings in standings_in(school, school_class.homework.all(), now).values():
        for standing in standings:
            if standing.pupil.pk in rows:
                rows[standing.pupil.pk].homework.append(standing)
    return list(rows.values())


def variants_met(rows: Iterable[Progress]) -> Sequence[str]:
    """The one with the most games and puzzles comes first."""
    amounts: Counter[str] = Counter()
    for row in rows:
        for variant, figures in row.by_variant.items():
            amounts[variant] += len(figures.games) + len(figures.puzzles)
    return [variant for variant, _amount in amounts.most_common()]
