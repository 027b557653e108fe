"""What the steps of the reader hand to each other."""

from dataclasses import dataclass, field
from typing import NamedTuple

from puzzles.sheets.sheet import NumberedLine


class TurnCells(NamedTuple):
    """The cells of a table's row that say something about a turn."""

    guess: str = ""
    bulls: str = ""
    cows: str = ""
    clue: str = ""
    turn: str = ""
    game: str = ""

    @property
    def has_clue(self) -> bool:
        return bool(self.bulls or self.cows or self.clue)


class PossibleTurn(NamedTuple):
    """A line that may be a turn."""

    line: NumberedLine
    text: str  # In lower case, with plain digits, dashes and quotes.
    row: TurnCells | None = None
    cows_first: bool = False  # The heading above it names cows before bulls.


@dataclass
class Margin:
    """What the steps find beside the turns."""

    secrets: list[tuple[NumberedLine, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    other_lines: list[NumberedLine] = field(default_factory=list)


class BadLine(ValueError):
    """One line cannot be read, and the message says why."""
