"""Dividing whoever is here into games, so that nobody sits out."""

from collections.abc import Sequence
from itertools import islice, zip_longest
from random import Random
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


def in_any_order(players: Sequence[Player], random: Random) -> list[Player]:
    return random.sample(players, len(players))


def arrange(
    ranked: Sequence[Player], side_size: int, *, mixed: bool, random: Random
) -> list[Player]:
    """The order for `pair_up` that puts like with like, or mixes them. It gives no rank away."""
    games = [
        [in_any_order(side, random) for side in in_any_order(game, random)]
        for game in in_any_order(pair_up(range(len(ranked)), side_size), random)
    ]
    if not mixed:
        places = [place for game in games for place in _there_and_back(game)]
    elif side_size > 1:
        places = _there_and_back([side for game in games for side in game])
    else:
        # The top half meets the bottom half in order: best against weakest would be no game.
        rows = zip_longest(*(first + second for first, second in games))
        places = [place for row in rows for place in row if place is not None]
    player_in = dict(zip(places, ranked, strict=True))
    return [player_in[place] for place in range(len(ranked))]


def _there_and_back(sides: Sequence[Sequence[int]]) -> list[int]:
    """Their places in the order in which a fair deal fills them."""
    rows = (row[::-1] if number % 2 else row for number, row in enumerate(zip_longest(*sides)))
    return [place for row in rows for place in row if place is not None]
