"""Homework set and done through the real services and pages."""

from datetime import timedelta

from django.utils import timezone

from games.rules import Variant
from schools.homework import doing, setting
from schools.homework.standings import standings_in
from schools.models import Homework, Piece, Pupil

DAY = timedelta(days=1)


def set_work(school_class, *, days=7, now=None, **terms):
    now = now or timezone.now()
    usual = {
        "pupils": None,
        "kind": Homework.Kind.CRACK,
        "variant": Variant.THREE_DIGITS,
        "level": 1,
        "count": 2,
        "due_on": school_class.school.today(now) + days * DAY,
    }
    return setting.set_homework(school_class=school_class, now=now, **usual | terms)


def open_next(work, pupil, now=None):
    pupil = Pupil.objects.get(pk=pupil.pk)
    return doing.next_piece(homework_id=work.pk, pupil=pupil, now=now or timezone.now())


def solve_next(work, pupil, now=None):
    now = now or timezone.now()
    piece = open_next(work, pupil, now)
    return doing.note_press(piece=piece, pupil=pupil, press=doing.Press(is_right=True), now=now)


def put(piece, secret, clues):
    """Swap a drawn puzzle for a known one."""
    Piece.objects.filter(pk=piece.pk).update(puzzle={"secret": secret, "clues": clues})
    return piece.get_absolute_url()


def states(work, now=None):
    school, works = work.school_class.school, Homework.objects.filter(pk=work.pk)
    standings = standings_in(school, works, now or timezone.now())[work]
    return {each.pupil.name.split()[0]: each.state for each in standings}
