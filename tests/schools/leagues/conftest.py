"""Olga, who teaches nowhere, runs the County Cup. Ann teaches at Oak and Ben at Elm."""

import pytest
import time_machine

from leagues.setup import drafts
from tests import seasons
from tests.schools.factories import make_class, make_school
from tests.seasons import BEFORE, at


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(BEFORE) as traveller:
        yield traveller


@pytest.fixture
def oak(ann):
    school = make_school(ann)
    make_class(school, "4 Hazel", ["Amara Obi", "Tom Reed", "Priya Shah", "Noah Webb"])
    return school


@pytest.fixture
def elm(ben):
    school = make_school(ben, "Elm Juniors")
    make_class(school, "5 Rowan", ["Zofia Lis", "Yusuf Kaya", "Xena Ash", "Vik Rao"])
    return school


@pytest.fixture
def empty(olga):
    return drafts.create_league(name="County Cup", kind="school", by=olga, now=BEFORE)


@pytest.fixture
def draft(empty, ann, ben, olga, oak, elm):
    """Each school has entered two teams of two."""
    seasons.bring_in(empty, olga, oak, ann)
    seasons.bring_in(empty, olga, elm, ben)
    return empty


@pytest.fixture
def cup(draft, olga, clock):
    """On its first morning."""
    league = seasons.publish(draft, olga)
    seasons.tick(at(0, 8))
    clock.move_to(at(0, 9))
    return league
