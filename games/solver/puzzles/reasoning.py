"""Solving as a person does: take the easiest step there is, and look again.

Every step is sound, so clues that this solves have exactly one answer. It never consults a word
list, which a person could not know.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice

from games.solver.puzzles import comparing, counting
from games.solver.puzzles.grid import Grid, Layout, Row, each
from games.solver.puzzles.steps import Look, Method, Step

MOST_TRIALS = 2
LONGEST_TRIAL = 3  # Steps that a person holds in mind after "suppose", with the dead end.
_TRIAL_SEARCH = 5  # Steps to take in search of those, since some will prove beside the point.


def looks_at(layout: Layout, rows: Sequence[Row], level: int) -> list[Look]:
    """Everywhere that a solver of this level looks, easiest first."""
    looks = _counts(layout, rows)
    if level >= 2:
        looks += _comparisons(layout, rows)
    if level >= 3:
        looks += _trials(layout, rows)
    return looks


def _counts(layout: Layout, rows: Sequence[Row]) -> list[Look]:
    looks: list[Look] = [partial(counting.bar_zero, layout), partial(counting.count_code, layout)]
    looks += [partial(counting.count_symbols, row) for row in rows]
    looks += [partial(counting.count_bulls, row) for row in rows]
    looks.append(partial(counting.fill_place, layout))
    looks += [partial(counting.count_cows, layout, row) for row in rows]
    looks += [partial(counting.count_others, layout, row) for row in rows]
    return looks


def _comparisons(layout: Layout, rows: Sequence[Row]) -> list[Look]:
    pairs = list(combinations(rows, 2))
    looks: list[Look] = [partial(comparing.compare_symbols, layout, *pair) for pair in pairs]
    return looks + [partial(comparing.compare_bulls, *pair) for pair in pairs]


def _trials(layout: Layout, rows: Sequence[Row]) -> list[Look]:
    """A person thinks to try a symbol that is in several clues, or one that may be a bull."""
    once = twice = bulls = 0
    for row in rows:
        twice |= once & row.symbols
        once |= row.symbols
        bulls |= row.cells if row.bulls else 0
    suppose = partial(Step, Method.SUPPOSE)
    either_or = []
    for symbol in each(twice):
        is_in, is_out = suppose(ruled_in=symbol), suppose(ruled_out=symbol)
        either_or += [(is_in, is_out), (is_out, is_in)]
    either_or += [(suppose(placed=cell), suppose(crossed=cell)) for cell in each(bulls)]
    counts = _counts(layout, rows)
    return [partial(_try_out, layout, counts, *pair) for pair in either_or]


def _try_out(
    layout: Layout, counts: Sequence[Look], supposed: Step, otherwise: Step, grid: Grid
) -> Step | None:
    unsure_symbols, unsure_cells = grid.possible & ~grid.found, grid.open & ~grid.placed
    symbol = supposed.ruled_in | supposed.ruled_out
    if not (symbol & unsure_symbols or supposed.placed & unsure_cells):
        return None
    trial = refutation(layout, after(layout, grid, supposed), counts, _TRIAL_SEARCH)
    if not 0 < len(trial) <= LONGEST_TRIAL:
        return None
    clues = tuple(sorted({clue for step in trial for clue in step.clues}))
    return otherwise._replace(clues=clues, trial=(supposed, *trial))


def after(layout: Layout, grid: Grid, step: Step) -> Grid:
    return layout.mark(grid, step.ruled_out, step.ruled_in, step.crossed, step.placed)


def solves(layout: Layout, rows: Sequence[Row], level: int) -> bool:
    """Whether this level's methods reach the code, from clues that are true."""
    direct = looks_at(layout, rows, min(level, 2))
    grid = _work_out(layout, layout.blank, direct)
    if level >= 3 and not layout.is_solved(grid):
        trials = _trials(layout, rows)
        for _ in range(MOST_TRIALS):
            if not (step := next(filter(None, (look(grid) for look in trials)), None)):
                break
            grid = _work_out(layout, after(layout, grid, step), direct)
    return layout.is_solved(grid)


def _work_out(layout: Layout, grid: Grid, looks: Sequence[Look]) -> Grid:
    """All that these looks can show. Without trials, that is the same in any order."""
    while not layout.is_solved(grid):
        before = grid
        for look in looks:
            if step := look(grid):
                grid = after(layout, grid, step)
        if grid == before:
            break
    return grid


def solution(layout: Layout, looks: Sequence[Look]) -> list[Step]:
    """The steps to the code with none to spare, or no steps if these looks do not reach it."""
    taken, grid = [], layout.blank
    for look, step in _walk(layout, grid, looks):
        taken.append((look, step))
        if layout.is_solved(grid := after(layout, grid, step)):
            return _shortened(layout, layout.blank, taken)
    return []


def refutation(
    layout: Layout, grid: Grid, looks: Sequence[Look], search: int | None = None
) -> list[Step]:
    """The steps to a dead end with none to spare, or no steps if none is found."""
    taken = list(islice(_walk(layout, grid, looks), search))
    return _shortened(layout, grid, taken) if taken and taken[-1][1].is_dead_end else []


def _walk(layout: Layout, grid: Grid, looks: Sequence[Look]) -> Iterator[tuple[Look, Step]]:
    while True:
        for look in looks:
            if step := look(grid):
                break
        else:
            return
        yield look, step
        if step.is_dead_end:
            return
        grid = after(layout, grid, step)


def _shortened(layout: Layout, start: Grid, taken: list[tuple[Look, Step]]) -> list[Step]:
    """Leave out each step without which the rest still arrive."""
    to_dead_end = taken[-1][1].is_dead_end
    for index in reversed(range(len(taken) - 1)):
        grid, retaken = start, []
        for look, _step in taken[:index] + taken[index + 1 :]:
            if step := look(grid):
                retaken.append((look, step))
                grid = after(layout, grid, step)
                if step.is_dead_end if to_dead_end else layout.is_solved(grid):
                    taken = retaken
                    break
    return [step for _look, step in taken]
