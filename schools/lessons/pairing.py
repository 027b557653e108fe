"""Dividing whoever is here into games, so that nobody sits out."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Player = TypeVar("Player")


def pair_up(
    players: Sequence[Player], side_size: int, random: Random
) -> list[tuple[list[Player], list[Player]]]:
    """Two or more players, on sides that differ by one at most. The odd one out joins a side."""
    games = len(players) // 2
    if side_size > 1:
        # As near to the size as can be, without leaving a team of one.
        games = max(1, min(round(len(players) / (2 * side_size)), len(players) // 4))
    shuffled = random.sample(players, len(players))
    sides = [shuffled[start :: 2 * games] for start in range(2 * games)]
    pairs = [random.sample(sides[start : start + 2], 2) for start in range(0, len(sides), 2)]
    return [(first, second) for first, second in pairs]
