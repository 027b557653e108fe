from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NotRequired, TypedDict

from django.http import QueryDict

from games.rules import Clue, CodeSpace
from schools.homework.sticking import HintTaken, WrongAnswer
from schools.models import Piece


class Stored(TypedDict):
    """`Piece.puzzle`, for any kind."""

    secret: str
    clues: list[tuple[str, tuple[int, int]]]
    # Where a clue is wrong: its number from 1, and the groups of clues that show it.
    wrong: NotRequired[int]
    clashes: NotRequired[list[list[int]]]


def clues_in(puzzle: Stored) -> tuple[tuple[str, Clue], ...]:
    return tuple((guess, Clue(*clue)) for guess, clue in puzzle["clues"])


def codes_in(puzzle: Stored) -> set[str]:
    return {puzzle["secret"], *(guess for guess, _clue in puzzle["clues"])}


@dataclass(frozen=True)
class Press:
    is_right: bool = False
    wrong_answer: WrongAnswer | None = None
    hints: Sequence[HintTaken] = ()  # Up to the one asked for.

    @property
    def is_worth_noting(self) -> bool:
        """A mark on the pad is not, nor an answer that could not be read."""
        return bool(self.is_right or self.wrong_answer or self.hints)


class Sitting(ABC):
    """One request at a stored puzzle."""

    template: ClassVar[str]

    @staticmethod
    @abstractmethod
    def make(space: CodeSpace, level: int, seed: str) -> Stored: ...

    @abstractmethod
    def __init__(self, puzzle: Stored, space: CodeSpace, post: QueryDict | None) -> None: ...

    @abstractmethod
    def press(self) -> Press: ...

    @abstractmethod
    def part(self, piece: Piece) -> object:
        """For its template, once the press has been noted."""
