"""The one door for a whole-class game's secret. Pages get these, and never the model."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from games.rules import Clue, CodeSpace, score
from schools.lessons.shrinking import FEW, Field, counts_after, field_of
from schools.models import ClassGame

IDEAS_SHOWN = 4


class Row(NamedTuple):
    guess: str
    clue: Clue


@dataclass(frozen=True)
class ClassPicture:
    """What everyone in the room may see."""

    game_id: int
    turn_number: int
    space: CodeSpace
    rows: list[Row]
    secret: str = field(repr=False)  # Empty until the game is over.

    @property
    def is_cracked(self) -> bool:
        return any(row.clue.bulls == self.space.length for row in self.rows)


@dataclass(frozen=True)
class CodesLeft:
    counts: list[int]  # At the start, and after each guess.
    listed: tuple[str, ...]  # Only when the teacher asks, and never the last one.

    @property
    def count(self) -> int:
        return self.counts[-1]

    @property
    def ruled_out(self) -> int:
        """By the latest clue."""
        return self.counts[-2:][0] - self.count

    @property
    def can_be_listed(self) -> bool:
        return 1 < self.count <= FEW

    @property
    def fields(self) -> Field:
        return field_of(self.count + self.ruled_out, self.count)


@dataclass(frozen=True)
class Ideas:
    """With no names, and no sign of whether a code fits the clues."""

    popular: list[tuple[str, int]]
    given: int


def picture_of(game: ClassGame) -> ClassPicture:
    rows = [Row(guess, score(game.secret, guess)) for guess in game.guesses]
    secret = game.secret if game.ended_at else ""
    return ClassPicture(game.pk, game.turn_number, game.space, rows, secret)


def codes_left(picture: ClassPicture, *, as_a_list: bool) -> CodesLeft:
    """From the clues alone."""
    left = CodesLeft(counts_after(picture.space, picture.rows), ())
    if not (as_a_list and left.can_be_listed):
        return left
    from games.solver.deduction import knowledge_after  # Loads numpy.

    return CodesLeft(left.counts, knowledge_after(picture.space, picture.rows).short_list)


def ideas_for(game: ClassGame) -> Ideas:
    """Of those who are in the class now. Among equals, the earliest comes first."""
    here = game.ideas.filter(pupil__school_class=game.lesson.school_class, pupil__archived_at=None)
    blocked = game.space.blocked_words if game.space.is_words else ()
    times = Counter(code for code in here.values_list("code", flat=True) if code not in blocked)
    return Ideas(times.most_common(IDEAS_SHOWN), times.total())
