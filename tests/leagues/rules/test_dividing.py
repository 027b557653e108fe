import pytest

from leagues.rules.dividing import propose_divisions, team_count
from leagues.rules.pairings import matchdays_needed


def sizes(groups, **limits):
    divisions = propose_divisions([range(size) for size in groups], **limits)
    return divisions and [len(division) for division in divisions]


def test_45_teams_in_ten_weeks_make_five_divisions_of_nine():
    assert sizes([45], matchdays=10, cycles=1) == [9, 9, 9, 9, 9]


def test_teams_that_fit_stay_in_one_division():
    assert sizes([10], matchdays=9, cycles=1) == [10]
    assert sizes([11], matchdays=10, cycles=1) == [6, 5]


def test_every_proposal_fits_and_leaves_nobody_alone():
    for teams in range(2, 201):
        for matchdays, cycles in [(3, 1), (10, 1), (10, 2), (39, 2)]:
            proposed = sizes([teams], matchdays=matchdays, cycles=cycles)
            assert sum(proposed) == teams
            assert all(0 < matchdays_needed(size, cycles) <= matchdays for size in proposed)


def test_no_divisions_fit_three_teams_into_two_matchdays():
    assert sizes([3], matchdays=2, cycles=1) is None


def test_classes_are_mixed_unless_they_are_to_be_kept_together():
    groups = ["abc", "ABC"]

    assert propose_divisions(groups, matchdays=3, cycles=1) == [list("acB"), list("bAC")]
    assert propose_divisions([*groups, "z"], matchdays=3, cycles=1, keep_together=True) == [
        list("abcz"),
        list("ABC"),
    ]


@pytest.mark.parametrize(
    ("players", "size", "teams"),
    [(28, 4, 7), (30, 4, 8), (5, 2, 2), (9, 8, 2), (3, 4, 1), (1, 4, 0)],
)
def test_teams_come_as_close_to_the_size_as_the_limits_allow(players, size, teams):
    assert team_count(players, size=size, fewest=2, most=8) == teams
