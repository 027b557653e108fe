"""The codes that are left, as a field of dots. Only their number decides where the dots are."""

from dataclasses import dataclass
from math import ceil, sqrt

from games.rules import CodeSpace
from games.solver.findings import SHORT_LIST
from games.solver.history import History

FEW = SHORT_LIST
WIDER_THAN_HIGH = 1.6


@dataclass(frozen=True)
class Field:
    """Outlines for an SVG whose unit is one dot."""

    width: int
    height: int
    before: str
    left: str


def counts_after(space: CodeSpace, history: History) -> list[int]:
    """How many codes there were at the start, and after each clue."""
    from games.solver.codebook import codebook  # Loads numpy.

    book = codebook(space)
    left, counts = book.all, [len(book.all)]
    for guess, clue in history:
        left = book.fitting(left, guess, clue)
        counts.append(len(left))
    return counts


def field_of(before: int, left: int) -> Field:
    """The codes that the latest clue found, with those that it left in one corner."""
    width = _columns(before)
    return Field(width, ceil(before / width), _block(before), _block(left))


def _columns(dots: int) -> int:
    return min(dots, ceil(sqrt(dots * WIDER_THAN_HIGH)))


def _block(dots: int) -> str:
    width = _columns(dots)
    rows, over = divmod(dots, width)
    return f"M0 0H{width}V{rows}H{over}V{rows + 1}H0Z"
