"""The pad's grid: what a player may pencil against a symbol, and against each of its places.

No mark follows from another or is checked against anything. The thinking is the player's.
"""

from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple


class Mark(StrEnum):
    OUT = auto()
    IN = auto()
    NOT_HERE = auto()
    HERE = auto()


RUBBED_OUT = ""


class Cell(NamedTuple):
    """A symbol in one place, counted from 1, or with no place the symbol itself."""

    symbol: str
    place: int | None = None

    @property
    def key(self) -> str:
        """Names the cell in forms and in a stored pad: "3", or "3@2" for its second place."""
        return f"{self.symbol}@{self.place}" if self.place else self.symbol

    @property
    def marks(self) -> tuple[str, ...]:
        """In the order that taps go through them: nothing, no, yes."""
        if self.place:
            return RUBBED_OUT, Mark.NOT_HERE, Mark.HERE
        return RUBBED_OUT, Mark.OUT, Mark.IN

    def mark_after(self, mark: str) -> str:
        return self.marks[(self.marks.index(mark) + 1) % len(self.marks)]


@cache
def cells_of(alphabet: str, length: int) -> dict[str, Cell]:
    """By key. Each symbol is followed by its places."""
    places = None, *range(1, length + 1)
    return {cell.key: cell for cell in (Cell(s, place) for s in alphabet for place in places)}
