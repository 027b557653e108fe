"""Dividing whoever is here into games, so that nobody sits out."""

from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

Player = TypeVar("Player")


def pair_up(players: Sequence[Player], side_size: int) -> list[tuple[list[Player], list[Player]]]:
    """Two or more players, in order, on sides that differ by one at most."""
    games = len(players) // 2
    if side_size > 1:
        # As near to the size as can be, without leaving a team of one.
        games = max(1, min(round(len(players) / (2 * side_size)), len(players) // 4))
    size, left_over = divmod(len(players), 2 * games)
    queue = iter(players)
    sides = [list(islice(queue, size + (number < left_over))) for number in range(2 * games)]
    return list(zip(sides[::2], sides[1::2], strict=True))
