"""Drawing a Swiss matchday."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from itertools import chain, combinations
from typing import TypeVar

from leagues.rules.matching import Edge, cheapest_pairs

T = TypeVar("T", bound=Hashable)


def most_matchdays(team_count: int) -> int:
    return team_count // 2


def swiss_round(
    teams: Sequence[T],
    rounds: Iterable[Iterable[tuple[T, T | None, int, int]]],
    schools: Mapping[T, Hashable] | None = None,
) -> list[tuple[T, T]]:
    """The next `(first mover, second mover)` pairs. A team with a bye is left out.

    `teams` is in seed order, without any that has withdrawn. Each earlier round is a list of
    `(first mover, second mover, first's points, second's points)`, and a bye is
    `(team, None, 2, 0)`.

    >>> swiss_round("ABCD", [[("A", "B", 2, 0), ("D", "C", 2, 0)]])
    [('A', 'D'), ('B', 'C')]
    """
    played = list(chain(*rounds))
    points: Counter[T | None] = Counter()
    for first, second, first_points, second_points in played:
        points[first] += first_points
        points[second] += second_points
    opponents: Counter[T] = Counter()
    for first, second, *_points in played:
        if second is not None:
            opponents[first] += points[second]
            opponents[second] += points[first]
    ranked = sorted(teams, key=lambda team: (-points[team], -opponents[team]))
    history = [(first, second) for first, second, *_points in played]
    return pair_table({team: points[team] for team in ranked}, history, schools or {})


def pair_table(
    table: Mapping[T, int],
    history: Sequence[tuple[T, T | None]],
    schools: Mapping[T, Hashable],
    drawn: Collection[tuple[T, T]] = (),
) -> list[tuple[T, T]]:
    """`table` gives each team's points, best first. Of the best pairings, this keeps most `drawn`.

    Withdrawals can leave no pairing within the rules. Then a team has a second bye, and failing
    that as few pairs as possible meet again.
    """
    teams = list(table)
    met, kept = _each_way(history), _each_way(drawn)
    costs: dict[Edge, tuple[int, ...]] = {}
    for (above, one), (below, other) in combinations(enumerate(teams), 2):
        school = schools.get(one)
        costs[above, below] = (
            met[one, other],
            0,
            (table[one] - table[other]) ** 2,
            school is not None and school == schools.get(other),
            not kept[one, other],
        )
    if len(teams) % 2:
        in_line = sorted(range(len(teams)), key=lambda rank: (met[teams[rank], None], -rank))
        costs |= {(rank, len(teams)): (0, wait, 0, 0, 0) for wait, rank in enumerate(in_line)}

    balance: Counter[T] = Counter()
    for first, second in history:
        if second is not None:
            balance.update({first: 1, second: -1})
    pairs = [(teams[a], teams[b]) for a, b in cheapest_pairs(costs) if b < len(teams)]
    return [(a, b) if balance[a] <= balance[b] else (b, a) for a, b in pairs]


def _each_way(pairs: Collection[tuple[T, T | None]]) -> Counter[tuple[T | None, T | None]]:
    return Counter(chain(pairs, ((second, first) for first, second in pairs)))
