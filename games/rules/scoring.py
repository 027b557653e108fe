from functools import cache
from typing import NamedTuple

from games.rules.codes import CodeSpace


class Clue(NamedTuple):
    bulls: int
    cows: int


# There are few clues, and building a named tuple costs more than counting does.
_clue = cache(Clue)


def score(secret: str, guess: str) -> Clue:
    """Count the right symbols in the right place (bulls) and in another place (cows).

    >>> score("4271", "1234")
    Clue(bulls=1, cows=2)
    """
    if len(secret) != len(guess):
        raise ValueError("A secret and a guess must be the same length.")
    bulls = cows = 0
    for place, symbol in enumerate(guess):
        if symbol == secret[place]:
            bulls += 1
        elif symbol in secret:
            cows += 1
    return _clue(bulls, cows)


def is_possible(clue: Clue, space: CodeSpace) -> bool:
    """Whether any pair of codes gives this clue. A lone cow has no other place to be."""
    fits = space.fewest_shared <= sum(clue) <= space.length
    return fits and min(clue) >= 0 and clue != (space.length - 1, 1)
