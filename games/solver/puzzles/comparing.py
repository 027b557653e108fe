"""Level 2: two clues side by side, each reduced to "it needs so many of these"."""

from typing import NamedTuple

from games.solver.puzzles.grid import Grid, Layout, Row
from games.solver.puzzles.steps import Method, Step, dead_end


class _Need(NamedTuple):
    clue: int
    amount: int
    among: int  # Symbols or cells that are still unsure.

    @property
    def is_open(self) -> bool:
        """If not, counting settles it with no help from another clue."""
        return 0 < self.amount < self.among.bit_count()


def compare_symbols(layout: Layout, one: Row, other: Row, grid: Grid) -> Step | None:
    """Shared symbols count alike in both clues, so the others must make the difference."""
    first, second = _symbols_needed(one, grid), _symbols_needed(other, grid)
    if not (first.is_open and second.is_open):
        return None
    if not first.among & second.among:
        return _add(layout, first, second, grid)
    for more, fewer in (first, second), (second, first):
        gained, lost = more.among & ~fewer.among, fewer.among & ~more.among
        gap, clues = more.amount - fewer.amount, (more.clue, fewer.clue)
        if gap > gained.bit_count():
            return dead_end(Method.TOO_FAR_APART, *clues)
        if gap == gained.bit_count() and gained | lost:
            return Step(Method.COMPARE_SYMBOLS, clues, ruled_in=gained, ruled_out=lost)
    return None


def compare_bulls(one: Row, other: Row, grid: Grid) -> Step | None:
    """A symbol that stays in its place is a bull in both clues or in neither."""
    if not one.cells & other.cells & grid.open & ~grid.placed:
        return None
    first, second = _bulls_needed(one, grid), _bulls_needed(other, grid)
    if not (first.is_open and second.is_open):
        return None
    for more, fewer in (first, second), (second, first):
        gained, lost = more.among & ~fewer.among, fewer.among & ~more.among
        gap, clues = more.amount - fewer.amount, (more.clue, fewer.clue)
        if gap > gained.bit_count():
            return dead_end(Method.BULLS_TOO_FAR_APART, *clues)
        if gap == gained.bit_count() and gained | lost:
            return Step(Method.COMPARE_BULLS, clues, placed=gained, crossed=lost)
    return None


def _add(layout: Layout, first: _Need, second: _Need, grid: Grid) -> Step | None:
    """Clues that share nothing add up, which says how many symbols both have missed."""
    missed = layout.length - grid.found.bit_count() - first.amount - second.amount
    untried = grid.possible & ~grid.found & ~first.among & ~second.among
    clues = (first.clue, second.clue)
    if missed < 0:
        return dead_end(Method.TOO_MANY_TOGETHER, *clues)
    if untried and not missed:
        return Step(Method.ADD_CLUES, clues, ruled_out=untried)
    if untried and missed == untried.bit_count():
        return Step(Method.ADD_CLUES, clues, ruled_in=untried)
    return None


def _symbols_needed(row: Row, grid: Grid) -> _Need:
    found = (row.symbols & grid.found).bit_count()
    return _Need(row.number, row.total - found, row.symbols & grid.possible & ~grid.found)


def _bulls_needed(row: Row, grid: Grid) -> _Need:
    placed = (row.cells & grid.placed).bit_count()
    return _Need(row.number, row.bulls - placed, row.cells & grid.open & ~grid.placed)
