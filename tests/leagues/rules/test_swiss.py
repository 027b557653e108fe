from collections import Counter
from itertools import chain
from random import Random

import pytest

from leagues.rules import matching, swiss_round
from leagues.rules.standings import NOBODY, Score, Tie, standings
from leagues.rules.swiss import most_matchdays, pair_table

RESULTS = [(2, 0), (0, 2), (1, 1), (0, 0)]


def every_pairing(teams):
    if not teams:
        yield []
    for index in range(1, len(teams)):
        for rest in every_pairing(teams[1:index] + teams[index + 1 :]):
            yield [(teams[0], teams[index]), *rest]


def check_by_brute_force(teams, rounds, schools):
    pairs = swiss_round(teams, rounds, schools)
    points, balance, rivals = Counter(), Counter(), {team: [] for team in [*teams, None]}
    for first, second, *scored in chain(*rounds):
        points.update(dict(zip((first, second), scored, strict=True)))
        balance.update({first: 1, second: -1} if second else {})
        rivals[first].append(second)
        rivals[second].append(first)

    def allowed(field):
        return [each for each in every_pairing(field) if all(b not in rivals[a] for a, b in each)]

    def cost(pairing):
        gaps = sum((points[a] - points[b]) ** 2 for a, b in pairing)
        return gaps, sum(schools[a] == schools[b] for a, b in pairing)

    field = teams
    if len(teams) % 2:
        table = sorted(teams, key=lambda t: (-points[t], -sum(points[r] for r in rivals[t])))
        fields = ([t for t in teams if t != bye] for bye in table[::-1] if None not in rivals[bye])
        field = next(filter(allowed, fields))
    assert sorted(chain(*pairs)) == field
    assert all(b not in rivals[a] and balance[a] <= balance[b] for a, b in pairs)
    assert cost(pairs) == min(map(cost, allowed(field)))
    return pairs


def play(teams, pairs, random):
    byes = [(team, None, 2, 0) for team in teams if team not in chain(*pairs)]
    return [(*pair, *random.choice(RESULTS)) for pair in pairs] + byes


@pytest.mark.parametrize("has_rustworkx", [True, False], ids=["rustworkx", "networkx"])
@pytest.mark.parametrize("size", range(2, 11))
def test_every_matchday_is_the_best_that_brute_force_finds(size, has_rustworkx, monkeypatch):
    monkeypatch.setattr(matching, "find_spec", lambda name: has_rustworkx)
    teams = list(range(1, size + 1))
    for seed in range(12):
        random, rounds = Random(seed), []
        schools = {team: random.randrange(3) for team in teams}
        for _ in range(most_matchdays(size)):
            rounds.append(play(teams, check_by_brute_force(teams, rounds, schools), random))


def test_the_bye_passes_over_a_team_whose_absence_would_leave_no_pairing():
    rounds = [[("A", "B", 2, 0), ("C", "X", 0, 2)], [("B", "X", 2, 0), ("A", "Y", 2, 0)]]

    assert swiss_round("ABC", rounds) == [("C", "A")]


def test_when_withdrawals_leave_no_pairing_as_few_pairs_as_possible_meet_again():
    rounds = [[("A", other, 1, 1)] for other in "BCD"] + [[("B", "C", 1, 1)]]

    pairs = set(map(frozenset, swiss_round("ABCD", rounds)))

    assert pairs in ({frozenset("AB"), frozenset("CD")}, {frozenset("AC"), frozenset("BD")})


def test_a_second_bye_comes_before_a_second_meeting():
    rounds = [[("A", "B", 2, 0), ("C", None, 2, 0)], [("C", "A", 0, 2), ("B", None, 2, 0)]]

    assert swiss_round("ABC", rounds) == [("B", "C")]


@pytest.mark.parametrize("teams", ["", "A"])
def test_fewer_than_two_teams_make_no_pairs(teams):
    assert swiss_round(teams, []) == []


def test_the_same_results_give_the_same_draw():
    teams, random, rounds = list(range(1, 42)), Random(0), []
    for _ in range(4):
        (pairs,) = {tuple(swiss_round(teams, rounds)) for _ in range(5)}
        rounds.append(play(teams, pairs, random))


@pytest.mark.parametrize("drawn", list(every_pairing(list("ABCD"))))
def test_a_draw_that_is_as_good_as_any_is_kept(drawn):
    assert pair_table(dict.fromkeys("ABCD", 0), [], {}, drawn) == drawn


def test_a_swiss_table_counts_a_bye_as_a_win_and_breaks_ties_by_opponents_then_games():
    first_day = [Score(1, 2, 2, 1), Score(3, 4, 3, 0), Score(5, NOBODY, 3, 0)]
    second_day = [Score(1, 3, 2, 1), Score(2, 5, 2, 1), Score(4, NOBODY, 3, 0)]

    table = standings([1, 2, 3, 4, 5], first_day + second_day, swiss=True)

    assert [(row.team, row.points, row.opponents, row.games_for, row.tie) for row in table] == [
        (1, 4, 4, 4, None),
        (3, 2, 6, 4, Tie.GAMES_WON),
        (2, 2, 6, 3, Tie.GAMES_WON),
        (5, 2, 2, 4, Tie.GAMES_WON),
        (4, 2, 2, 3, Tie.GAMES_WON),
    ]
