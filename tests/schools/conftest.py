"""Ann teaches 4B at Oak Primary."""

import pytest

from games.rules import Options
from schools.lessons.pairs import start_games
from tests.games_played import MONDAY
from tests.schools.factories import browser_of, make_class, make_school
from tests.schools.imports.pages import Office


@pytest.fixture
def school(ann):
    return make_school(ann)


@pytest.fixture
def class_4b(school):
    return make_class(school, "4B", ["Amara Okoye", "Tom Hale"])


@pytest.fixture
def amara(class_4b):
    return class_4b.pupils.get(name="Amara Okoye")


@pytest.fixture
def tom(class_4b):
    return class_4b.pupils.get(name="Tom Hale")


@pytest.fixture
def teacher(ann):
    return browser_of(ann)


@pytest.fixture
def start_lesson():
    def start(school_class, side_size=1, now=MONDAY, **options):
        return start_games(
            school_class=school_class,
            present=list(school_class.pupils.all()),
            options=Options(turn_days=None, **options),
            side_size=side_size,
            now=now,
        )

    return start


@pytest.fixture
def office(teacher, school):
    return Office(teacher, school)
