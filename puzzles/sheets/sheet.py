"""What reading a sheet gives."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.rules import Clue, CodeSpace, Variant

MAX_BYTES = 64 * 1024
MAX_TURNS = 200
MAX_SECRET = 20  # Characters, with any spaces or dashes.
ON_PAPER = (Variant.CLASSIC, Variant.FIVE_DIGITS, Variant.WORDS, Variant.THREE_DIGITS)


class NumberedLine(NamedTuple):
    number: int
    text: str


class SheetTurn(NamedTuple):
    number: int
    line: NumberedLine
    guess: str
    clue: Clue | None  # A lost turn has none.


class ReadingProblem(NamedTuple):
    message: str
    line: NumberedLine | None = None

    def __str__(self) -> str:
        if self.line is None:
            return self.message
        return _("Line %(number)d, “%(text)s”: %(message)s") % {
            "number": self.line.number,
            # Truncator normalises all that it is given, which is slow on a long run of accents.
            "text": Truncator(self.line.text[:200]).chars(60),
            "message": self.message,
        }


@dataclass(frozen=True)
class ScoreSheet:
    space: CodeSpace
    turns: tuple[SheetTurn, ...]
    secret: str = ""
    other_lines: tuple[
        NumberedLine, ...
    ] = ()  # Titles and remarks, listed so that none is lost unseen.
    notes: tuple[str, ...] = ()


class UnreadableSheet(ValueError):
    def __init__(self, *problems: ReadingProblem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class BadSecret(UnreadableSheet):
    """The secret given beside the sheet is at fault, not the sheet."""


def variant_of(code: str) -> Variant | None:
    """Judged by shape alone, since on paper nobody is held to our word list."""
    for variant in ON_PAPER:
        space = CodeSpace(variant)
        if len(code) == len(set(code) & set(space.alphabet)) == space.length:
            return variant
    return None
