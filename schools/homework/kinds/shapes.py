from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypedDict

from django.http import QueryDict

from games.rules import Clue, CodeSpace
from schools.homework.sticking import HintTaken, WrongAnswer
from schools.models import Piece


class Stored(TypedDict):
    """`Piece.puzzle`, for any kind."""

    secret: str
    clues: list[tuple[str, tuple[int, int]]]


def clues_in(puzzle: Stored) -> tuple[tuple[str, Clue], ...]:
    return tuple((guess, Clue(*clue)) for guess, clue in puzzle["clues"])


def codes_in(puzzle: Stored) -> set[str]:
    return {puzzle["secret"], *(guess for guess, _clue in puzzle["clues"])}


@dataclass(frozen=True)
class Press:
    is_right: bool = False
    wrong_answers: Sequence[WrongAnswer] = ()
    hints: Sequence[HintTaken] = ()  # Up to the one asked for.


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
