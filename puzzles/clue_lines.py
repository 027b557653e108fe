from collections.abc import Collection, Iterable
from dataclasses import dataclass

from games.rules import Clue, CodeSpace


@dataclass(frozen=True)
class ClueLine:
    """A numbered clue, as puzzles/parts/clues.html draws it."""

    number: int
    guess: str
    clue: Clue
    is_in_use: bool = False  # By the latest hint.
    is_at_fault: bool = False


def clue_lines(
    clues: Iterable[tuple[str, Clue]], *, in_use: Collection[int] = (), at_fault: int = 0
) -> list[ClueLine]:
    return [
        ClueLine(number, guess, clue, number in in_use, number == at_fault)
        for number, (guess, clue) in enumerate(clues, start=1)
    ]


def symbols_to_think_about(space: CodeSpace, clues: Iterable[tuple[str, Clue]]) -> list[str]:
    """For words, only the letters that the clues use."""
    if space.is_words:
        return sorted({letter for guess, _clue in clues for letter in guess})
    return list(space.alphabet)
