"""The computer opponent, its hints and the review's analysis. Nothing here knows of the site.

Importing this package, `findings`, `history` or `levels` does not load numpy. Callers import the
other modules where they use them, so a process that never solves anything stays small.
"""

from games.rules import CodeSpace
from games.solver.history import BadHistory, LooseHistory, NoCodeFits, read_history
from games.solver.levels import Level

__all__ = ["BadHistory", "Level", "NoCodeFits", "next_guess"]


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
