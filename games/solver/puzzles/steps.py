"""The named methods by which a person solves a puzzle, and one use of a method."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from games.solver.puzzles.grid import Cells, Grid, Symbols


class Method(StrEnum):
    # Level 1: ruling out and counting, with one clue or none.
    NO_LEADING_ZERO = auto()
    REST_ARE_OUT = auto()  # The clue's bulls and cows are all accounted for.
    REST_ARE_IN = auto()  # It has only just enough symbols left.
    OTHERS_ARE_OUT = auto()  # The symbols that its guess missed are all accounted for.
    OTHERS_ARE_IN = auto()  # There are only just enough of those left.
    NO_MORE_BULLS = auto()
    MUST_BE_BULLS = auto()
    NO_COW_SO_BULL = auto()
    NO_COW_SO_OUT = auto()
    ALL_FOUND = auto()
    ONLY_THESE_LEFT = auto()
    ONLY_PLACE = auto()
    ONLY_SYMBOL = auto()
    # Level 2: two clues side by side.
    COMPARE_SYMBOLS = auto()
    COMPARE_BULLS = auto()
    ADD_CLUES = auto()
    # Level 3: try something, and see it go wrong within a few steps.
    SUPPOSE = auto()
    # The ways in which it goes wrong.
    TOO_MANY = auto()
    TOO_FEW = auto()
    TOO_MANY_BULLS = auto()
    TOO_FEW_BULLS = auto()
    TOO_MANY_COWS = auto()
    CODE_TOO_LONG = auto()
    CODE_TOO_SHORT = auto()
    NO_PLACE = auto()
    NO_SYMBOL = auto()
    TOO_FAR_APART = auto()
    BULLS_TOO_FAR_APART = auto()
    TOO_MANY_TOGETHER = auto()


class Step(NamedTuple):
    method: Method
    clues: tuple[int, ...] = ()
    ruled_out: Symbols = 0
    ruled_in: Symbols = 0
    crossed: Cells = 0
    placed: Cells = 0
    is_dead_end: bool = False
    about: Cells = 0  # What a dead end with no clue is about.
    trial: tuple["Step", ...] = ()  # What was supposed, then each step to the dead end.


Look = Callable[[Grid], Step | None]
"""Somewhere to look, such as the bulls of clue 2. It gives a step only if that adds something."""


def dead_end(method: Method, *clues: int, about: Cells = 0) -> Step:
    return Step(method, clues, is_dead_end=True, about=about)
