import logging

import pytest

from games.services import moves
from tests import seasons
from tests.games_played import FIRST_SECRET, SECOND_SECRET
from tests.schools.factories import make_class, make_school
from tests.seasons import at


@pytest.fixture(autouse=True)
def _nothing_failed_in_the_worker(caplog):
    yield
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def opened(ann):
    """`opened(**rules)`: the first fixture of Ann's club of four, just after it has opened."""

    def open_league(**rules):
        league = seasons.club(ann, **rules)
        seasons.tick(at(0, 8))
        return league.fixtures.first()

    return open_league


@pytest.fixture
def begun(opened):
    """As `opened`, with both secrets locked."""

    def begin(**rules):
        fixture = opened(**rules)
        game = seasons.game_of(fixture)
        for side, text in zip(game.sides, (FIRST_SECRET, SECOND_SECRET), strict=True):
            moves.lock_secret(game_id=game.pk, player=side.spokesperson, text=text, now=at(0, 9))
        return fixture

    return begin


@pytest.fixture
def oak(ann):
    school = make_school(ann)
    make_class(school, "4 Hazel", ["Amara Obi", "Tom Reed", "Priya Shah", "Noah Webb"])
    return school


@pytest.fixture
def elm(ben):
    school = make_school(ben, "Elm Juniors")
    make_class(school, "5 Rowan", ["Zofia Lis", "Yusuf Kaya", "Wren Ash", "Vik Rao"])
    return school


@pytest.fixture
def derby(ann, ben, oak, elm):
    """Ann's league at Oak, which Ben's school visits, on its first morning."""
    league = seasons.school_draft(oak, ann)
    seasons.bring_in(league, ann, elm, ben)
    league = seasons.publish(league, ann)
    seasons.tick(at(0, 8))
    return league
