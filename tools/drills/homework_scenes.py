"""Homework's pages that the demo's own pupil does not come to."""

from datetime import datetime

from games.rules import Variant
from schools.homework import doing, setting
from schools.homework.kinds import KINDS
from schools.models import Homework, Piece, Pupil
from tools.drills.crawl import Visitor


def busy_pupil(now: datetime) -> Visitor:
    """They have finished a game, and have a puzzle of each kind open."""
    played = Piece.objects.exclude(game=None).get()
    pupil, paths = Pupil.objects.get(user=played.user), [played.get_absolute_url()]
    for kind in KINDS:
        homework = setting.set_homework(
            school_class=pupil.school_class,
            pupils=[pupil],
            kind=Homework.Kind(kind),
            variant=Variant.THREE_PICTURES,
            level=2,
            count=1,
            due_on=pupil.school.today(now),
            now=now,
        )
        if piece := doing.next_piece(homework_id=homework.pk, pupil=pupil, now=now):
            paths.append(piece.get_absolute_url())
    return Visitor("busy-pupil", pupil.user, paths)


def withdrawn_and_for_some(now: datetime) -> list[str]:
    """For the teacher: work that can be put back, and work that can go to more pupils."""
    for_some = Homework.objects.get(kind=Homework.Kind.GAMES)
    withdrawn = setting.set_homework(
        school_class=for_some.school_class,
        pupils=None,
        kind=Homework.Kind.COUNT,
        variant=Variant.THREE_DIGITS,
        level=1,
        count=1,
        due_on=for_some.due_on,
        now=now,
    )
    setting.withdraw(homework=withdrawn, now=now)
    return [withdrawn.get_absolute_url(), for_some.get_absolute_url()]
