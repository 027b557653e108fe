"""The computer opponent, its hints and the review's analysis. Nothing here knows of the site.

Importing this package, `findings`, `history`, `levels` or `puzzles` does not load numpy. Callers
import the others where they use them, so a process that never solves anything stays small.
"""

from games.rules import CodeSpace
from games.solver.history import BadHistory, LooseHistory, NoCodeFits, read_history
from games.solver.levels import Level
from games.solver.puzzles import new_puzzle

__all__ = ["BadHistory", "Level", "NoCodeFits", "make_puzzle", "next_guess"]


def next_guess(history: LooseHistory, *, space: CodeSpace | None = None) -> str:
    """The strongest guess after a list of `(guess, (bulls, cows))`, in the classic game by default.

    The same history gives the same guess. Raises `BadHistory` if the history is malformed, and its
    subclass `NoCodeFits` if the clues contradict each other.

    >>> next_guess([])
    '1234'
    """
    from games.solver.players import strongest_guess

    space = space or CodeSpace()
    return strongest_guess(space, read_history(space, history))


def make_puzzle(level: int, seed: int | str) -> list[tuple[str, tuple[int, int]]]:
    """A list of `(guess, (bulls, cows))` that exactly one classic code fits.

    Level 1 falls to ruling out and counting, 2 needs clues compared, and 3 needs a short "suppose".
    The same arguments give the same puzzle. Raises `ValueError` for any other level.
    """
    clues = new_puzzle(CodeSpace(), level, seed).clues
    return [(guess, (clue.bulls, clue.cows)) for guess, clue in clues]
