from random import Random
from statistics import fmean

import pytest

from games.rules import Verdict
from lobby.ratings.formula import NEWCOMER, Skill, after_game

WIN, DRAW, LOSS = Verdict.FIRST_WINS, Verdict.DRAW, Verdict.SECOND_WINS


def changes(first, second, verdict, **more):
    after = after_game(first, second, verdict, **more)
    return [after[0].mean - first.mean, after[1].mean - second.mean]


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [(WIN, [1.24, -6.68]), (DRAW, [-1.16, 6.24]), (LOSS, [-3.55, 19.16])],
)
def test_a_draw_is_half_a_win_and_the_less_certain_rating_moves_more(verdict, expected):
    """Stored ratings rest on these figures, so a new openskill must give the same."""
    strong, weak = Skill(1600, 30), Skill(1400, 70)
    assert changes(strong, weak, verdict) == pytest.approx(expected, abs=0.01)
    mirrored = {WIN: LOSS, LOSS: WIN}.get(verdict, DRAW)
    assert changes(weak, strong, mirrored) == pytest.approx(expected[::-1], abs=0.01)


def test_a_draw_between_equals_only_lessens_the_doubt():
    assert after_game(NEWCOMER, NEWCOMER, DRAW) == [pytest.approx((1500, 68.98), abs=0.01)] * 2


def test_each_repeat_counts_for_less_to_winner_and_loser():
    moves = [changes(NEWCOMER, NEWCOMER, WIN, repeats=n) for n in range(3)]
    assert moves == [pytest.approx([points, -points], abs=0.01) for points in (12.26, 9.19, 6.9)]


def test_no_run_of_wins_over_one_account_in_a_month_is_worth_fifty_points():
    pair = [NEWCOMER, NEWCOMER]
    for repeats in range(200):
        pair = after_game(*pair, WIN, repeats=repeats)
    assert 1535 < pair[0].mean < 1550


def test_the_stronger_player_rises_through_the_luck_and_then_moves_little():
    """Perfect play, against players who guess any code that fits, with the odds that gives."""
    random, ends = Random(1), []
    for _ in range(20):
        perfect, field = NEWCOMER, [NEWCOMER] * 20
        for n, verdict in enumerate(random.choices([WIN, DRAW, LOSS], [42, 32, 26], k=100)):
            perfect, field[n % 20] = after_game(perfect, field[n % 20], verdict)
        ends.append(perfect)
    assert 35 < fmean(end.mean - 1500 for end in ends) < 65
    assert sum(end.mean > 1500 for end in ends) >= 18
    assert max(changes(end, end, WIN)[0] for end in ends) < 4.5
