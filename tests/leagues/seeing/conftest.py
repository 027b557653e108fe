import pytest
import time_machine

from leagues.rules.formats import Format, Kind
from tests import big_leagues, seasons
from tests.what_is_said import Reader


@pytest.fixture(autouse=True)
def _before_the_season():
    with time_machine.travel(seasons.BEFORE):
        yield


@pytest.fixture
def organiser(ann):
    return Reader(ann)


@pytest.fixture
def county(ann):
    """Oak has A, C and E, and Elm has B and D. Two Swiss matchdays, then a final four."""
    league = big_leagues.region(
        ann,
        [f"Team {letter}" for letter in "ABCDE"],
        ["Oak Primary", "Elm Juniors"],
        Format(Kind.SWISS, 2, going_through=4, third_place=True),
        finals_day=seasons.day(19),
        weeks=2,
    )
    league.public_token = league.feed_token = "county"
    league.save()
    return league
