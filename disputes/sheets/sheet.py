"""What reading a sheet gives."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.rules import Clue, CodeSpace

MAX_BYTES = 64 * 1024
MAX_TURNS = 200


class Turn(NamedTuple):
    number: int
    line: int
    guess: str
    clue: Clue | None  # A lost turn has none.


class Line(NamedTuple):
    number: int
    text: str


class Problem(NamedTuple):
    message: str
    line: Line | None = None

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        return _("Line %(number)d, “%(text)s”: %(message)s") % {
            "number": self.line.number,
            "text": Truncator(self.line.text).chars(60),
            "message": self.message,
        }


@dataclass(frozen=True)
class Sheet:
    space: CodeSpace
    turns: tuple[Turn, ...]
    secret: str = ""
    other_lines: tuple[Line, ...] = ()  # Titles and remarks, listed so that none is lost unseen.
    notes: tuple[str, ...] = ()


class UnreadableSheet(ValueError):
    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class BadSecret(UnreadableSheet):
    """The secret given beside the sheet is at fault, not the sheet."""


class BadLine(ValueError):
    """One line cannot be read, and the message says why."""
