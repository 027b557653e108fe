"""Who meets whom on which matchday. A pair is (first mover, second mover)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


def round_robin(teams: Sequence[T]) -> list[list[tuple[T, T]]]:
    """Matchdays on which every pair meets once. A team with a bye is left out.

    The teams stand in a ring with an odd number of places, and pair off across it. The one left
    over meets the team outside the ring, if there is one. Each team is once on either side at
    every distance, so its first and second moves differ by at most one.
    """
    if len(teams) < 2:
        return []
    places = matchdays_needed(len(teams))
    matchdays = []
    for day in range(places):
        pairs = [(teams[day], teams[places])] if places < len(teams) else []
        if day % 2:
            pairs = _swapped(pairs)
        for distance in range(1, places // 2 + 1):
            ahead, behind = teams[(day + distance) % places], teams[(day - distance) % places]
            pairs.append((ahead, behind) if distance % 2 else (behind, ahead))
        matchdays.append(pairs)
    return matchdays


def season(teams: Sequence[T], cycles: int) -> list[list[tuple[T, T]]]:
    """A second cycle repeats the first, with the first move swapped."""
    matchdays = round_robin(teams)
    return [
        _swapped(pairs) if cycle % 2 else pairs for cycle in range(cycles) for pairs in matchdays
    ]


def matchdays_needed(team_count: int, cycles: int = 1) -> int:
    if team_count < 2:
        return 0
    return (team_count if team_count % 2 else team_count - 1) * cycles


def fit_in(
    newcomer: T, rivals: Sequence[T], busy: Mapping[int, Collection[T]], cycles: int
) -> list[tuple[int, tuple[T, T]]]:
    """A late entrant's fixtures, each with its matchday. `busy` has the matchdays that are left.

    They fill the rivals' byes where they can, and the rest are spread evenly, so that the season
    ends when it was meant to.
    """
    unplaced = [
        (rival, (newcomer, rival) if (index + cycle) % 2 else (rival, newcomer))
        for cycle in range(cycles)
        for index, rival in enumerate(rivals)
    ]
    placed = []
    for matchday, playing in busy.items():
        if free := next((each for each in unplaced if each[0] not in playing), None):
            unplaced.remove(free)
            placed.append((matchday, free[1]))
    load = Counter(matchday for matchday, _pair in placed)
    for _rival, pair in unplaced:
        matchday = min(busy, key=load.__getitem__)
        load[matchday] += 1
        placed.append((matchday, pair))
    return placed


def _swapped(pairs: list[tuple[T, T]]) -> list[tuple[T, T]]:
    return [(second, first) for first, second in pairs]
