from games.rules import Fate
from leagues.rules.standings import Score, Tie, standings

A, B, C, D = 1, 2, 3, 4


def places(teams, *scores):
    return [
        (row.team, row.place, row.tie) for row in standings(teams, map(Score._make, _full(scores)))
    ]


def _full(scores):
    return [(*score, False) for score in scores]


def test_a_win_is_two_points_and_a_draw_one():
    top, *_ = standings([A, B, C], [Score(A, B, 2, 1), Score(C, A, 1, 1)])

    assert (top.team, top.played, top.won, top.drawn, top.lost) == (A, 2, 1, 1, 0)
    assert (top.games_for, top.games_against, top.points) == (3, 2, 3)
    assert top.form == [Fate.WON, Fate.DRAWN]


def test_a_double_forfeit_is_a_loss_for_both():
    table = standings([A, B], [Score(A, B, 0, 0, both_lose=True)])

    assert [(row.lost, row.points) for row in table] == [(1, 0), (1, 0)]


def test_games_won_come_before_the_match_between_them():
    assert places([A, B, C], (A, B, 2, 1), (B, C, 3, 0)) == [
        (B, 1, Tie.GAMES_WON),
        (A, 2, Tie.GAMES_WON),
        (C, 3, None),
    ]


def test_teams_level_on_games_are_split_by_the_match_between_them():
    assert places([A, B, C], (B, A, 1, 0), (A, C, 1, 0))[:2] == [
        (B, 1, Tie.HEAD_TO_HEAD),
        (A, 2, Tie.HEAD_TO_HEAD),
    ]


def test_a_three_way_tie_that_goes_in_a_circle_is_shared():
    circle = [(A, B, 1, 0), (B, C, 1, 0), (C, A, 1, 0)]
    all_beat_d = [(team, D, 1, 0) for team in (A, B, C)]

    assert places([A, B, C, D], *circle, *all_beat_d) == [
        (A, 1, Tie.SHARED),
        (B, 1, Tie.SHARED),
        (C, 1, Tie.SHARED),
        (D, 4, None),
    ]


def test_points_among_the_level_teams_are_counted_only_once():
    # Among the three, A and B have two points each. That A beat B is not looked at again.
    assert places([B, A, C, D], (A, B, 1, 0), (B, C, 1, 0), (C, D, 1, 0)) == [
        (B, 1, Tie.SHARED),
        (A, 1, Tie.SHARED),
        (C, 3, Tie.HEAD_TO_HEAD),
        (D, 4, None),
    ]


def test_the_results_of_a_team_that_dropped_out_are_not_counted():
    assert [row.played for row in standings([A, B], [Score(A, C, 1, 0)])] == [0, 0]
