"""Two requests at the same moment, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier
from time import sleep

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection, transaction

from core.errors import Refused
from games.models import Game, Member
from games.rules import Variant
from schools.classes import services as classes
from schools.imports import services as imports
from schools.imports.draft import Draft, DraftRow
from schools.imports.plan import Plan
from schools.lessons import class_game, race
from schools.models import ClassGame, Lesson
from schools.staff.services import remove_teacher, set_role
from tests.games_played import MONDAY
from tests.schools.factories import add_teacher, make_class

pytestmark = pytest.mark.django_db(transaction=True)


def together(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait(10)
        try:
            with suppress(Refused, PermissionDenied):
                action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        list(pool.map(run, actions))


@pytest.mark.parametrize("tokens", ["aa", "ab"], ids=["one preview", "two previews"])
def test_two_confirmations_import_once(tokens, school, ann):
    rows = [DraftRow(f"Child {number}", "4B") for number in range(30)]
    seen = Plan(Draft(rows), []).fingerprint
    drafts = [Draft(rows, token=token, seen=seen) for token in tokens]
    together(
        *[partial(imports.save, school=school, draft=draft, by=ann, now=MONDAY) for draft in drafts]
    )
    assert school.pupils.count() == 30


def test_two_teachers_start_one_lesson_and_play_one_guess(class_4b):
    terms = {"school_class": class_4b, "variant": Variant.CLASSIC, "now": MONDAY}
    together(*[partial(class_game.start_class_game, **terms)] * 2)
    game = ClassGame.objects.get()
    play = partial(class_game.play, moment=class_game.Moment(game.pk, 1), now=MONDAY)
    together(*(partial(play, lesson=Lesson.objects.get(), text=each) for each in ("1234", "5678")))
    assert len(ClassGame.objects.get().guesses) == 1


def test_a_racer_with_two_tabs_gets_one_secret(class_4b, amara):
    race.start_race(school_class=class_4b, variant=Variant.CLASSIC, now=MONDAY)
    together(*[partial(race.join, player=amara.user, now=MONDAY)] * 2)
    assert Game.objects.count() == 1


def test_two_teachers_pair_the_class_once(class_4b, start_lesson):
    together(*[lambda: start_lesson(class_4b)] * 2)
    assert Game.objects.count() == 1


def test_the_last_two_teachers_cannot_both_leave(school, ann, ben):
    add_teacher(school, ben, is_lead=True)
    together(
        lambda: remove_teacher(school=school, teacher=ann, by=ann, now=MONDAY),
        lambda: remove_teacher(school=school, teacher=ben, by=ben, now=MONDAY),
    )
    assert school.teachers.count() == 1


@pytest.mark.parametrize("whom", ["themselves", "each other"])
def test_the_last_two_leads_cannot_both_be_made_teachers(whom, school, ann, ben):
    add_teacher(school, ben, is_lead=True)
    pairs = zip([ann, ben], [ann, ben] if whom == "themselves" else [ben, ann], strict=True)
    demote = partial(set_role, school=school, is_lead=False, now=MONDAY)
    together(*[partial(demote, by=by, teacher=teacher) for by, teacher in pairs])
    assert school.leads().count() == 1


def _has_a_waiter():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return bool(cursor.fetchone())


@pytest.mark.postgres
@pytest.mark.parametrize(
    "take_away",
    [
        lambda school, pupils: classes.erase(pupils=pupils, by=school.leads().get(), now=MONDAY),
        lambda school, pupils: classes.archive(school=school, pupils=pupils, now=MONDAY),
        lambda school, pupils: classes.move(school=school, pupils=pupils, class_name="4C"),
    ],
    ids=["erased", "archived", "moved"],
)
def test_a_pupil_taken_away_during_pairing_is_not_seated(take_away, school, start_lesson):
    school_class = make_class(school, "4B", ["Ada", "Bo", "Cy"])
    gone, *others = school_class.pupils.all()
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        take_away(school, [gone])
        pairing = pool.submit(together, lambda: start_lesson(school_class))
        while not (pairing.done() or _has_a_waiter()):
            sleep(0.01)
    pairing.result()
    assert {member.user_id for member in Member.objects.all()} == {each.pk for each in others}
