from typing import NamedTuple


class Clue(NamedTuple):
    bulls: int
    cows: int


def score(secret: str, guess: str) -> Clue:
    """Count the right symbols in the right place (bulls) and in another place (cows).

    >>> score("4271", "1234")
    Clue(bulls=1, cows=2)
    """
    if len(secret) != len(guess):
        raise ValueError("A secret and a guess must be the same length.")
    bulls = sum(hidden == tried for hidden, tried in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))
    return Clue(bulls, shared - bulls)


def is_possible(clue: Clue, length: int) -> bool:
    """Whether any pair of codes gives this clue. A lone cow has no other place to be."""
    return min(clue) >= 0 and sum(clue) <= length and clue != (length - 1, 1)
