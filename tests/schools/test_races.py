"""Two requests at the same moment, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection

from games.errors import Refused
from games.models import Game
from schools.imports.services import import_pupils
from schools.rosters import RosterPupil
from schools.staff.services import remove_teacher
from tests.games_played import MONDAY

pytestmark = pytest.mark.django_db(transaction=True)


def together(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait(10)
        try:
            with suppress(Refused):
                action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        list(pool.map(run, actions))


def test_two_confirmations_import_once(school):
    rows = [RosterPupil("Sam Reed", "4B")] * 30
    together(*[lambda: import_pupils(school=school, rows=rows, now=MONDAY)] * 2)
    assert school.pupils.count() == 30


def test_two_teachers_pair_the_class_once(class_4b, start_lesson):
    together(*[lambda: start_lesson(class_4b)] * 2)
    assert Game.objects.count() == 1


def test_the_last_two_teachers_cannot_both_leave(school, ann, ben):
    school.teachers.add(ben)
    together(
        lambda: remove_teacher(school=school, teacher=ann),
        lambda: remove_teacher(school=school, teacher=ben),
    )
    assert school.teachers.count() == 1
