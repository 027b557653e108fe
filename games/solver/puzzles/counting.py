"""Level 1: ruling out and counting, one clue at a time."""

from games.solver.puzzles.grid import Grid, Layout, Row, each
from games.solver.puzzles.steps import Method, Step, dead_end


def count_symbols(row: Row, grid: Grid) -> Step | None:
    """Bulls and cows together say how many of the guess's symbols are in the code."""
    found = (row.symbols & grid.found).bit_count()
    possible = (row.symbols & grid.possible).bit_count()
    if found < row.total < possible or found == row.total == possible:
        return None
    if found > row.total:
        return dead_end(Method.TOO_MANY, row.number)
    if possible < row.total:
        return dead_end(Method.TOO_FEW, row.number)
    unsure = row.symbols & grid.possible & ~grid.found
    if found == row.total:
        return Step(Method.REST_ARE_OUT, (row.number,), ruled_out=unsure)
    return Step(Method.REST_ARE_IN, (row.number,), ruled_in=unsure)


def count_others(layout: Layout, row: Row, grid: Grid) -> Step | None:
    """They also say how many of the code's symbols the guess missed."""
    missed = layout.length - row.total
    if unsure := grid.possible & ~grid.found & ~row.symbols:
        if (grid.found & ~row.symbols).bit_count() == missed:
            return Step(Method.OTHERS_ARE_OUT, (row.number,), ruled_out=unsure)
        if (grid.possible & ~row.symbols).bit_count() == missed:
            return Step(Method.OTHERS_ARE_IN, (row.number,), ruled_in=unsure)
    return None


def count_bulls(row: Row, grid: Grid) -> Step | None:
    placed = (row.cells & grid.placed).bit_count()
    possible = (row.cells & grid.open).bit_count()
    if placed < row.bulls < possible or placed == row.bulls == possible:
        return None
    if placed > row.bulls:
        return dead_end(Method.TOO_MANY_BULLS, row.number)
    if possible < row.bulls:
        return dead_end(Method.TOO_FEW_BULLS, row.number)
    unsure = row.cells & grid.open & ~grid.placed
    if placed == row.bulls:
        return Step(Method.NO_MORE_BULLS, (row.number,), crossed=unsure)
    return Step(Method.MUST_BE_BULLS, (row.number,), placed=unsure)


def count_cows(layout: Layout, row: Row, grid: Grid) -> Step | None:
    """Once a clue's cows are known, each other symbol is a bull or is not in the code."""
    not_here = layout.symbols_of(row.cells & ~grid.open)
    cows = (not_here & grid.found).bit_count()
    if cows < row.cows:
        return None
    if cows > row.cows:
        return dead_end(Method.TOO_MANY_COWS, row.number)
    if bulls := row.cells & grid.open & ~grid.placed & layout.cells_of(grid.found):
        return Step(Method.NO_COW_SO_BULL, (row.number,), placed=bulls)
    if out := not_here & grid.possible & ~grid.found:
        return Step(Method.NO_COW_SO_OUT, (row.number,), ruled_out=out)
    return None


def count_code(layout: Layout, grid: Grid) -> Step | None:
    """A code has just so many symbols."""
    if homeless := grid.found & ~grid.possible:
        return dead_end(Method.NO_PLACE, about=each(homeless)[0])
    found, possible = grid.found.bit_count(), grid.possible.bit_count()
    if found > layout.length:
        return dead_end(Method.CODE_TOO_LONG)
    if possible < layout.length:
        return dead_end(Method.CODE_TOO_SHORT)
    if found == layout.length < possible:
        return Step(Method.ALL_FOUND, ruled_out=grid.possible & ~grid.found)
    if found < layout.length == possible:
        return Step(Method.ONLY_THESE_LEFT, ruled_in=grid.possible & ~grid.found)
    return None


def fill_place(layout: Layout, grid: Grid) -> Step | None:
    """Each place needs a symbol, and each symbol that is in the code needs a place."""
    once = twice = 0
    for place in layout.places:
        if place & grid.placed:
            continue
        cells = place & grid.open
        if not cells:
            return dead_end(Method.NO_SYMBOL, about=place)
        if cells.bit_count() == 1:
            return Step(Method.ONLY_SYMBOL, placed=cells)
        symbols = layout.symbols_of(cells)
        twice |= once & symbols
        once |= symbols
    if cornered := grid.found & once & ~twice:
        return Step(Method.ONLY_PLACE, placed=layout.cells_of(each(cornered)[0]) & grid.open)
    return None


def bar_zero(layout: Layout, grid: Grid) -> Step | None:
    if grid.open & layout.barred:
        return Step(Method.NO_LEADING_ZERO, crossed=layout.barred)
    return None
