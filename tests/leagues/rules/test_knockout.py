from collections import Counter
from itertools import chain
from random import Random

import pytest

from games.rules import Ending, Fate, Options, Outcome, Position, Seat, Turn, Verdict
from leagues.rules import bracket
from leagues.rules.knockout import Decider, codes_left, rounds_needed, who_goes_on
from leagues.rules.match_score import Played, match_score
from leagues.rules.qualifying import order_of_merit
from leagues.rules.standings import Standing

WON = Outcome(Verdict.FIRST_WINS, Ending.CRACKED)
LOST = Outcome(Verdict.SECOND_WINS, Ending.CRACKED)
DRAWN = Outcome(Verdict.DRAW, Ending.CRACKED)
LOST_ON_TIME = Outcome(Verdict.SECOND_WINS, Ending.TIME)
NOBODY_CAME = Outcome(Verdict.BOTH_LOSE, Ending.TIME)


@pytest.mark.parametrize("size", range(2, 65))
def test_byes_go_to_the_top_seeds_and_seeds_meet_as_late_as_they_can(size):
    seeds = list(range(1, size + 1))
    lines = 2 ** rounds_needed(size)

    pairs = bracket(seeds)

    assert lines / 2 < size <= lines == 2 * len(pairs)
    assert sorted(filter(None, chain(*pairs))) == seeds
    assert sorted(higher for higher, lower in pairs if lower is None) == seeds[: lines - size]
    while pairs:  # The higher seed always wins.
        assert all(higher + lower == lines + 1 for higher, lower in pairs if lower)
        left, lines = [higher for higher, _lower in pairs], lines // 2
        assert sorted(left) == seeds[:lines]
        pairs = [sorted(pair) for pair in zip(left[::2], left[1::2], strict=False)]


def test_one_seed_has_a_bye_and_none_have_no_bracket():
    assert (bracket("A"), bracket("")) == ([("A", None)], [])


@pytest.mark.parametrize("size", range(2, 33))
def test_teams_of_one_division_meet_only_where_the_count_forces_it(size):
    random, seeds = Random(size), list(range(1, size + 1))
    for count in (1, 2, 3, 5):
        divisions = {seed: random.randrange(count) for seed in seeds}

        pairs = bracket(seeds, divisions)

        assert [(a, b is None) for a, b in pairs] == [(a, b is None) for a, b in bracket(seeds)]
        assert sorted(filter(None, chain(*pairs))) == seeds
        ties = [(divisions[a], divisions[b]) for a, b in pairs if b]
        forced = max(0, max(Counter(chain(*ties)).values()) - len(ties))
        assert sum(a == b for a, b in ties) == forced
        assert count > 1 or pairs == bracket(seeds)


def test_teams_qualify_by_place_then_points_and_games_per_fixture_then_lot():
    def row(team, place, points, games, played):
        return Standing(team, place, points, games, fates=[Fate.WON] * played)

    rows = [row(1, 2, 6, 9, 3), row(2, 1, 7, 9, 4), row(3, 1, 6, 6, 3), row(4, 1, 8, 9, 4)]
    rows += [row(5, 1, 6, 6, 3), row(6, 3, 0, 0, 0)]

    order = order_of_merit(rows, lots={1: 0, 2: 0, 3: 9, 4: 9, 5: 8, 6: 0})

    assert [each.team for each in order] == [4, 5, 3, 2, 1, 6]


@pytest.mark.parametrize(
    ("outcomes", "points", "next_number", "length"),
    [
        ([WON, WON], (2, 0), None, 2),
        ([WON, LOST], (1, 1), 3, 3),
        ([WON, LOST, DRAWN], (1, 1), 4, 4),
        ([WON, LOST, DRAWN, LOST], (1, 2), None, 4),
        ([DRAWN] * 5, (0, 0), None, 5),
        ([WON, LOST_ON_TIME], (1, 2), None, 3),
        ([NOBODY_CAME], (0, 0), None, 2),
        # A ruling has found a winner in the games before the extra ones.
        ([WON, DRAWN, LOST], (1, 0), None, 2),
        ([WON, DRAWN, None], (1, 0), None, 2),
    ],
)
def test_a_level_match_gets_up_to_three_extra_games(outcomes, points, next_number, length):
    games = [Played(number, outcome) for number, outcome in enumerate(outcomes, start=1)]

    score = match_score(games, length=2, extra_games=3)

    assert (score.points, score.next_number, score.length) == (points, next_number, length)
    assert score.is_over == (next_number is None)


def test_a_closed_match_gets_no_extra_game():
    score = match_score([Played(1, DRAWN)], length=1, extra_games=3, closed=True)

    assert (score.is_over, score.length) == (True, 1)


@pytest.mark.parametrize(
    ("games", "facts", "expected"),
    [
        ((1, 0), {"organisers_choice": Seat.SECOND}, (Seat.FIRST, Decider.GAMES)),
        ((1, 2), {"had_extra_games": True}, (Seat.SECOND, Decider.EXTRA_GAME)),
        ((1, 1), {"organisers_choice": Seat.FIRST}, (Seat.FIRST, Decider.ORGANISER)),
        ((1, 1), {"codes_left": (3, 4)}, (Seat.FIRST, Decider.COUNT_BACK)),
        ((1, 1), {"codes_left": (4, 4)}, (Seat.SECOND, Decider.SEED)),
        ((0, 0), {}, (Seat.SECOND, Decider.SEED)),
    ],
)
def test_who_goes_on(games, facts, expected):
    assert who_goes_on(games, higher_seed=Seat.SECOND, **facts) == expected


def test_count_back_counts_the_codes_that_fitted_before_the_last_guess():
    turns = (Turn(Seat.FIRST, "1234"), Turn(Seat.SECOND, "1234"), Turn(Seat.FIRST, "5678"))
    position = Position(Options(), ("4271", "9056"), turns)

    # Without 1, 2, 3 and 4, there are 5 x 5 x 4 x 3 codes.
    assert [codes_left(position, seat) for seat in Seat] == [300, 4536]
