"""A solver's pencil marks: a grid of symbols by places.

Sets are the bits of an integer, because a puzzle is solved hundreds of times while it is made.
"""

from collections.abc import Iterable
from typing import NamedTuple

from games.rules import Clue, CodeSpace

Symbols = int  # A bit for each symbol of the alphabet.
Cells = int  # A row of such bits for each place.


class Grid(NamedTuple):
    """What is known so far."""

    open: Cells  # Not crossed out.
    possible: Symbols  # With a cell still open.
    found: Symbols = 0  # Certainly in the code.
    placed: Cells = 0


class Row(NamedTuple):
    """A numbered clue, ready to lay over a grid."""

    number: int
    symbols: Symbols
    cells: Cells
    bulls: int
    cows: int
    total: int


class Layout:
    """Which bit stands for what, in one kind of code."""

    def __init__(self, space: CodeSpace) -> None:
        self.alphabet, self.length = space.alphabet, space.length
        self._width = len(self.alphabet)
        self._shifts = [place * self._width for place in range(self.length)]
        self._every_place = sum(1 << shift for shift in self._shifts)
        self._every_symbol = (1 << self._width) - 1
        self.places = [self._every_symbol << shift for shift in self._shifts]
        self.blank = Grid(self.cells_of(self._every_symbol), self._every_symbol)
        bars_zero = space.is_digits and not space.leading_zero
        self.barred: Cells = 1 << self.alphabet.index("0") if bars_zero else 0

    def row(self, number: int, guess: str, clue: Clue) -> Row:
        cells = sum(
            1 << shift + self.alphabet.index(symbol)
            for shift, symbol in zip(self._shifts, guess, strict=True)
        )
        return Row(number, self.symbols_of(cells), cells, clue.bulls, clue.cows, sum(clue))

    def rows(self, clues: Iterable[tuple[str, Clue]]) -> list[Row]:
        return [self.row(number, *turn) for number, turn in enumerate(clues, start=1)]

    def cells_of(self, symbols: Symbols) -> Cells:
        return symbols * self._every_place

    def symbols_of(self, cells: Cells) -> Symbols:
        symbols = 0
        for shift in self._shifts:
            symbols |= cells >> shift
        return symbols & self._every_symbol

    def mark(
        self, grid: Grid, ruled_out: Symbols, ruled_in: Symbols, crossed: Cells, placed: Cells
    ) -> Grid:
        """Placing a symbol also crosses out its other places, and its place's other symbols."""
        if placed:
            settled = self.symbols_of(placed)
            ruled_in |= settled
            taken = sum(place for place in self.places if place & placed)
            crossed |= (self.cells_of(settled) | taken) & ~placed
        left = grid.open & ~(crossed | self.cells_of(ruled_out))
        return Grid(left, self.symbols_of(left), grid.found | ruled_in, grid.placed | placed)

    def is_solved(self, grid: Grid) -> bool:
        return grid.placed.bit_count() == self.length

    def name_symbols(self, symbols: Symbols) -> str:
        return "".join(self.alphabet[bit.bit_length() - 1] for bit in each(symbols))

    def name_cells(self, cells: Cells) -> tuple[tuple[int, str], ...]:
        """As `(place, symbol)`, with the first place as 0."""
        pairs = (divmod(bit.bit_length() - 1, self._width) for bit in each(cells))
        return tuple((place, self.alphabet[symbol]) for place, symbol in pairs)


def each(members: int) -> list[int]:
    """The members of a set, each as a set of one."""
    singles = []
    while members:
        singles.append(lowest := members & -members)
        members ^= lowest
    return singles
