"""A school in mid-morning: one class cracks a secret together, and the other has a race."""

from datetime import datetime, timedelta
from random import Random

from django.urls import reverse

from games.rules import Variant, score
from ops.demo.people import Person, sign_up
from ops.demo.playing import Board
from schools.cards.codes import grouped
from schools.cards.services import code_of
from schools.classes.enrolment import enrol
from schools.lessons import class_game, race
from schools.models import Lesson, SchoolClass
from schools.rosters import RosterPupil
from schools.staff.services import create_school

CLASSES = {
    "3 Maple": "Anya Brockhurst, Caleb Osei, Dara Quilligan, Emil Sandvik, Freya Tolliver",
    "3 Willow": "Gita Varadan, Harvey Plumstead, Ines Carvalhal, Jude Akintola, Keiko Marsh",
}


def build(now: datetime) -> list[Person]:
    began = now - timedelta(minutes=4)
    teacher = sign_up("ms-hazel", "is in the middle of two lessons at Brookside Juniors", began)
    school = create_school(
        teacher=teacher.user, name="Brookside Juniors", time_zone="UTC", now=began
    )
    roster = [RosterPupil(name, of) for of, names in CLASSES.items() for name in names.split(", ")]
    enrol(school, roster, began)
    maple, willow = school.classes.all()
    together, racing = _class_game(maple, began), _race(willow, began)
    teacher.pages = {
        "A whole-class game": together.get_absolute_url(),
        "A race": racing.get_absolute_url(),
    }
    pupil = maple.pupils.latest("name")
    pages = {"Their class's game": reverse("schools:my_lesson")}
    role = f"{pupil.name}, a pupil in {maple}"
    return [teacher, Person(pupil.user, grouped(code_of(pupil)), role, pages)]


def _class_game(school_class: SchoolClass, now: datetime) -> Lesson:
    lesson = class_game.start_class_game(
        school_class=school_class, variant=Variant.THREE_PICTURES, now=now
    )
    game = class_game.latest_game(lesson)
    codes = game.space.codes()
    first = next(code for code in codes if score(game.secret, code) == (0, 2))
    class_game.play(lesson=lesson, moment=class_game.Moment(game.pk, 1), text=first, now=now)
    fitting = [code for code in codes if score(code, first) == (0, 2)]
    for pupil, choice in zip(school_class.pupils.all(), (0, 9, 0, 17), strict=False):
        moment = class_game.Moment(game.pk, 2)
        class_game.suggest(player=pupil.user, moment=moment, text=fitting[choice])
    return lesson


def _race(school_class: SchoolClass, now: datetime) -> Lesson:
    lesson = race.start_race(school_class=school_class, variant=Variant.THREE_DIGITS, now=now)
    quick, *others, _late = (pupil.user for pupil in school_class.pupils.all())
    pace = timedelta(seconds=15)
    Board(race.join(player=quick, now=now).pk, now, pace).play_out(Random(3))
    for turns, player in enumerate(others):
        game = race.join(player=player, now=now)
        misses = [code for code in ("123", "456", "789") if code != game.sides[1].secret]
        Board(game.pk, now + timedelta(minutes=3), pace).play(*misses[:turns])
    return lesson
