"""What a plan is made of. An example's clues are counted, and its claims are tested."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum, auto

from django_stubs_ext import StrOrPromise

from games.rules import Clue, Variant, score


@dataclass(frozen=True)
class Line:
    """A guess, what to say about its clue, and what has just become certain."""

    guess: str
    say: StrOrPromise
    _: KW_ONLY
    out: str = ""
    found: str = ""
    miscounted_as: Clue | None = None


@dataclass(frozen=True)
class Example:
    variant: Variant
    secret: str
    opening: StrOrPromise
    lines: tuple[Line, ...]

    @property
    def rows(self) -> list[tuple[Line, Clue]]:
        return [(line, line.miscounted_as or score(self.secret, line.guess)) for line in self.lines]


class Start(StrEnum):
    CLASS_GAME = auto()
    RACE = auto()
    PAIRS = auto()
    HOMEWORK = auto()
    PUZZLE = auto()
    SHEETS = auto()


@dataclass(frozen=True)
class Activity:
    """`choices` are the fields of the form that starts it."""

    when: StrOrPromise
    what: StrOrPromise
    start: Start
    choices: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Plan:
    title: StrOrPromise
    aim: StrOrPromise
    example: Example
    question: StrOrPromise
    listen_for: StrOrPromise
    activities: tuple[Activity, ...]
    to_help: StrOrPromise
    to_stretch: StrOrPromise
