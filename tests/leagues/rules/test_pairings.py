from collections import Counter
from itertools import combinations, permutations

import pytest

from leagues.rules import round_robin
from leagues.rules.pairings import fit_in, matchdays_needed, season

SIZES = range(2, 41)


def pairs_of(matchdays):
    return [pair for pairs in matchdays for pair in pairs]


@pytest.mark.parametrize("size", SIZES)
def test_a_single_cycle_is_fair(size):
    matchdays = round_robin(range(size))
    pairs = pairs_of(matchdays)

    assert sorted(tuple(sorted(pair)) for pair in pairs) == list(combinations(range(size), 2))
    assert len(matchdays) == matchdays_needed(size) == size - 1 + size % 2
    playing = [[team for pair in day for team in pair] for day in matchdays]
    assert all(len(day) == len(set(day)) for day in playing)
    firsts, seconds = (Counter(pair[seat] for pair in pairs) for seat in (0, 1))
    for team in range(size):
        assert sum(team not in day for day in playing) == size % 2
        assert abs(firsts[team] - seconds[team]) <= 1


def test_a_double_cycle_gives_each_team_the_first_move_against_each_other():
    for size in SIZES:
        matchdays = season(range(size), 2)
        assert sorted(pairs_of(matchdays)) == list(permutations(range(size), 2))
        first_cycle = pairs_of(matchdays[: len(matchdays) // 2])
        assert len({frozenset(pair) for pair in first_cycle}) == size * (size - 1) // 2


def test_a_team_with_a_bye_is_left_out():
    assert round_robin(["A", "B", "C"]) == [[("B", "C")], [("C", "A")], [("A", "B")]]


@pytest.mark.parametrize("teams", [[], ["A"]])
def test_fewer_than_two_teams_have_no_matchdays(teams):
    assert round_robin(teams) == []


def test_a_late_entrant_fills_the_byes_and_doubles_up_for_the_rest():
    busy = {2: {"A", "C"}, 3: {"A", "B"}}

    assert fit_in("N", ["A", "B", "C"], busy, 1) == [
        (2, ("N", "B")),
        (3, ("C", "N")),
        (2, ("A", "N")),
    ]


def test_a_late_entrant_meets_everyone_both_ways_in_a_double_cycle():
    placed = fit_in("N", ["A", "B"], {day: {"A", "B"} for day in range(4)}, 2)

    assert placed == [(0, ("A", "N")), (1, ("N", "B")), (2, ("N", "A")), (3, ("B", "N"))]
