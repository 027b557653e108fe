"""A solver's steps as plain values, for the site to word and draw."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.solver.puzzles.grid import Grid, Layout
from games.solver.puzzles.reasoning import after
from games.solver.puzzles.steps import Method, Step

Cell = tuple[int, str]  # A place counted from 0, and a symbol.


@dataclass(frozen=True)
class Marks:
    """Statements about the code."""

    ruled_out: str = ""
    ruled_in: str = ""
    crossed: tuple[Cell, ...] = ()
    placed: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Hint:
    method: Method
    clues: tuple[int, ...]  # The ones that it uses, numbered from 1.
    shows: Marks
    before: Marks  # All that was known until now.
    after: Marks
    about: tuple[Cell, ...] = ()  # The symbol that has no place, or the place with no symbol.
    trial: tuple["Hint", ...] = ()  # What was supposed, then each step to the dead end.


def as_hints(layout: Layout, grid: Grid, steps: Iterable[Step]) -> tuple[Hint, ...]:
    hints = []
    for step in steps:
        before, grid = grid, after(layout, grid, step)
        hints.append(
            Hint(
                step.method,
                step.clues,
                shows=_marks(layout, step.ruled_out, step.ruled_in, step.crossed, step.placed),
                before=_known(layout, before),
                after=_known(layout, grid),
                about=layout.name_cells(step.about),
                trial=as_hints(layout, before, step.trial),
            )
        )
    return tuple(hints)


def _known(layout: Layout, grid: Grid) -> Marks:
    ruled_out, crossed = layout.blank.possible & ~grid.possible, layout.blank.open & ~grid.open
    return _marks(layout, ruled_out, grid.found, crossed, grid.placed)


def _marks(layout: Layout, ruled_out: int, ruled_in: int, crossed: int, placed: int) -> Marks:
    return Marks(
        layout.name_symbols(ruled_out),
        layout.name_symbols(ruled_in),
        layout.name_cells(crossed),
        layout.name_cells(placed),
    )
