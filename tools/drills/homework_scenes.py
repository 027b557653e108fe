"""Homework's pages that the demo's own pupil does not come to."""

from datetime import datetime

from games.rules import Variant
from games.services import moves
from lobby.classmates import services as classmates
from schools.homework import doing, setting
from schools.homework.kinds import KINDS
from schools.models import Homework, Piece, Pupil
from tools.drills.crawl import Visitor


def busy_pupil(now: datetime) -> Visitor:
    """They have finished a game and one with a classmate, and have a puzzle of each kind open."""
    played = Piece.objects.exclude(game=None).get()
    pupil, paths = Pupil.objects.get(user=played.user), [played.get_absolute_url()]
    busy = classmates.not_to_be_asked(pupil, now)
    rival = classmates.classmates_of(pupil).exclude(pk__in=busy)[0]
    offer = classmates.challenge(pupil=pupil, classmate=rival, variant=Variant.CLASSIC, now=now)
    game = classmates.accept(offer=offer, pupil=rival, now=now)
    moves.abort(game_id=game.pk, player=pupil.user, now=now)
    paths.append(game.get_absolute_url())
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
