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
    pairing = lessons.get(kind=LessonKind.RACE).pairings.earliest("pk")
    cracked, school_class = pairing.game, pairing.lesson.school_class
    pair_up = reverse("schools:pair_up", args=[school_class.school_id, school_class.pk])
    present = [str(pupil.pk) for pupil in school_class.pupils.all()]
    places = {"present": present, "side_size": ["1"], "choose": [""]}
    return [
        Visitor("mid-lesson", teacher, posts=[(pair_up, places)]),
        Visitor("cracker", cracked.member_set.get().user, [cracked.get_absolute_url()]),
        Visitor("suggester", suggester),
        Visitor("racer", racer, [reverse("schools:my_lesson")]),
    ]
