"""What a guesser knows: its own guesses and the clues they got, and nothing else."""

from collections.abc import Iterable, Sequence
from operator import index

from games.rules import Clue, CodeSpace, NotACode, is_possible

History = Sequence[tuple[str, Clue]]
LooseHistory = Iterable[tuple[str, tuple[int, int]]]


class BadHistory(ValueError):
    """The history is not a list of guesses with their clues."""


class NoCodeFits(BadHistory):
    """The clues contradict each other."""

    def __init__(self, number: int) -> None:
        super().__init__(
            f"No code fits the clues up to turn {number}: one of them must be miscounted."
        )
        self.number = number


def read_history(space: CodeSpace, history: LooseHistory) -> History:
    """Check a history that came from outside, naming the first turn that is wrong."""
    if isinstance(history, str) or not isinstance(history, Iterable):
        raise BadHistory("A history is a list of (guess, (bulls, cows)).")
    return [_read_turn(space, number, turn) for number, turn in enumerate(history, start=1)]


def _read_turn(
    space: CodeSpace, number: int, turn: tuple[str, tuple[int, int]]
) -> tuple[str, Clue]:
    try:
        guess, (bulls, cows) = turn
        clue = Clue(index(bulls), index(cows))
    except (TypeError, ValueError):
        raise BadHistory(
            f"Turn {number} must be (guess, (bulls, cows)) with whole numbers, not {turn!r}."
        ) from None
    if not isinstance(guess, str):
        raise BadHistory(f"Turn {number}: the guess must be a string, not {guess!r}.")
    try:
        code = space.read(guess)
    except NotACode as error:
        reason = error.flaw.replace("_", " ")
        raise BadHistory(f"Turn {number}: {guess!r} is not a code ({reason}).") from None
    if not is_possible(clue, space):
        raise BadHistory(f"Turn {number}: no guess can get the clue {tuple(clue)}.")
    return code, clue
