"""Splitting people into teams, and teams into divisions that fit the dates."""

from collections.abc import Sequence
from itertools import chain
from math import ceil
from typing import TypeVar

from leagues.rules.pairings import matchdays_needed

T = TypeVar("T")


def deal(items: Sequence[T], hands: int) -> list[list[T]]:
    """Like cards: sizes differ by at most one, and neighbours are parted."""
    return [list(items[hand::hands]) for hand in range(hands)]


def team_count(players: int, *, size: int, fewest: int, most: int) -> int:
    """How many teams come closest to this size, with none too small or too large."""
    possible = range(max(1, ceil(players / most)), players // fewest + 1)
    return min(possible, key=lambda count: abs(players / count - size), default=0)


def fewest_divisions(teams: int, *, matchdays: int, cycles: int) -> int | None:
    """None if even the smallest divisions need more matchdays than there are."""
    for count in range(1, teams // 2 + 1):
        if matchdays_needed(ceil(teams / count), cycles) <= matchdays:
            return count
    return None


def propose_divisions(
    groups: Sequence[Sequence[T]], *, matchdays: int, cycles: int, keep_together: bool = False
) -> list[list[T]] | None:
    """The fewest divisions that fit. A group is the teams that share a lesson.

    Groups are spread over the divisions, unless they are to be kept together. Even then, a team
    that is alone in its group joins the smallest other one.
    """
    pools = [list(chain(*groups))]
    if keep_together and any(len(group) > 1 for group in groups):
        pools = [list(group) for group in groups if len(group) > 1]
        for loner in chain(*(group for group in groups if len(group) == 1)):
            min(pools, key=len).append(loner)
    divisions = []
    for pool in pools:
        count = fewest_divisions(len(pool), matchdays=matchdays, cycles=cycles)
        if count is None:
            return None
        divisions += deal(pool, count)
    return divisions
