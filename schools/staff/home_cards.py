"""A teacher's home page: the lessons that are on, and their classes."""

from datetime import datetime

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from accounts import gate
from accounts.home_cards import Card
from accounts.models import User
from games.models import Game
from games.services.pages import refresh_pages_of_staff
from schools.lessons.services import ORIGIN
from schools.models import Lesson, Pupil, School, SchoolClass

MOST_CLASSES = 6


def lessons_card(teacher: User, now: datetime) -> Card | None:
    in_play = Q(pairings__game__result=None, pairings__isnull=False)
    lessons = (
        Lesson.objects.going()
        .filter(school_class__school__in=_open_to(teacher))
        .annotate(games=Count("pairings", filter=in_play))
        .select_related("school_class")
        .order_by("-started_at")
    )
    return Card("schools/staff/lessons_card.html", {"lessons": lessons}) if lessons else None


def classes_card(teacher: User, now: datetime) -> Card:
    """No class belongs to one teacher, so in a big school those that played last are shown."""
    open_to_them = set(_open_to(teacher))
    schools = []
    for school in teacher.schools.order_by("name"):
        classes = list(_classes(school)) if school in open_to_them else []
        schools.append(
            {
                "school": school,
                "is_shut": school not in open_to_them,
                "classes": sorted(classes[:MOST_CLASSES], key=lambda each: each.name),
                "others": len(classes[MOST_CLASSES:]),
            }
        )
    return Card("schools/staff/classes_card.html", {"schools": schools}, is_waiting=False)


def follow_result(game: Game, now: datetime) -> None:
    if game.origin == ORIGIN and game.organisation_id:
        refresh_pages_of_staff([game.organisation_id])


def _open_to(teacher: User) -> QuerySet[School]:
    return teacher.schools.exclude(organisation__in=gate.shut_to(teacher))


def _classes(school: School) -> QuerySet[SchoolClass]:
    pupils = Pupil.objects.current().filter(school_class=OuterRef("pk"))
    going = Lesson.objects.going().filter(school_class=OuterRef("pk"))
    return (
        school.classes.current()
        .annotate(last_lesson=Max("lessons__started_at"), has_pupils=Exists(pupils))
        .annotate(is_in_a_lesson=Exists(going))
        .order_by(F("last_lesson").desc(nulls_last=True), "name")
    )
