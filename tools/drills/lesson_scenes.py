"""The demo's whole-class game and race, as their teacher and pupils see them."""

from datetime import datetime

from django.urls import reverse

from accounts.models import User
from schools.lessons import race
from schools.models import Lesson, LessonKind
from tools.drills.crawl import Visitor


def in_mid_lesson(now: datetime) -> list[Visitor]:
    teacher = User.objects.get(username="ms-hazel")
    lessons = Lesson.objects.filter(school_class__school__teachers=teacher)
    suggester, racer = (
        lessons.get(kind=kind).school_class.pupils.latest("name").user
        for kind in (LessonKind.CLASS_GAME, LessonKind.RACE)
    )
    race.join(player=racer, now=now)
    return [
        Visitor("mid-lesson", teacher),
        Visitor("suggester", suggester),
        Visitor("racer", racer, [reverse("schools:my_lesson")]),
    ]
