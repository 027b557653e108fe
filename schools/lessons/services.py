"""What every kind of lesson shares: one at a time, and one way to end."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.topics import affairs_of
from core.errors import Refused
from core.live.changes import announce
from games import rules
from games.models import Game, Member
from games.models.game import GameQuerySet
from games.services import endings
from games.services.pages import refresh_pages_of_staff
from games.topics import games_under
from schools.models import Idea, Lesson, LessonKind, Pairing, Pupil, School, SchoolClass

ORIGIN = "lesson"
FORGOTTEN_AFTER = timedelta(hours=12)
UNFINISHED = rules.Outcome(rules.Verdict.NO_RESULT, rules.Ending.VOID)


def lesson_going(school_class: SchoolClass) -> Lesson | None:
    return Lesson.objects.going().filter(school_class=school_class).first()


def lesson_to_join(pupil_id: int) -> Lesson | None:
    """The whole-class game or race that is on in this pupil's class."""
    theirs = Pupil.objects.current().filter(pk=pupil_id).values("school_class")
    on = Lesson.objects.filter(school_class__in=theirs, ended_at=None)
    return on.exclude(kind=LessonKind.PAIRS).select_related("school_class__school").first()


def unfinished_games(lesson: Lesson) -> GameQuerySet:
    return Game.objects.live().filter(pk__in=lesson.pairings.values("game"))


def lesson_games_of(pupil_ids: Collection[int]) -> GameQuerySet:
    """The unfinished ones."""
    seats = Member.objects.filter(user__in=pupil_ids, left_at=None)
    return Game.objects.live().filter(origin=ORIGIN, pk__in=seats.values("game"))


def make_way(
    school_class: SchoolClass, kind: LessonKind, replaces: int | None, now: datetime
) -> None:
    """Take the school's lock, and end the lesson that is going, if the teacher knew of it.

    More pairs join those that are playing, unless they are meant to replace them.
    """
    school_class.school.lock()
    if not school_class.school.classes.current().filter(pk=school_class.pk).exists():
        raise Refused(_("This class's year has ended. Choose one of this year's classes."))
    going = lesson_going(school_class)
    if going and going.pk == replaces:
        end_lesson(lesson=going, now=now)
    elif going and not going.kind == kind == LessonKind.PAIRS:
        raise Refused(_("Another lesson is going on. Watch it, or start again to end it."))


def open_lesson(
    school_class: SchoolClass,
    kind: LessonKind,
    options: rules.Options,
    now: datetime,
    **choices: object,
) -> Lesson:
    """After `make_way`, so that a lesson that is still open has nothing to lose."""
    school_class.lessons.filter(ended_at=None).update(ended_at=now)
    lesson = school_class.lessons.create(kind=kind, started_at=now, **asdict(options), **choices)
    tell_everyone(lesson)
    return lesson


@transaction.atomic
def end_lesson(*, lesson: Lesson, now: datetime) -> None:
    """Unfinished games are void, so that the bell loses nobody a game."""
    _close(lesson, now)
    lesson.class_games.filter(ended_at=None).update(ended_at=now)


def end_forgotten(now: datetime) -> None:
    """A race or whole-class game would lead its pupils' home pages for good. No secret is shown."""
    old = Lesson.objects.filter(ended_at=None, started_at__lt=now - FORGOTTEN_AFTER)
    for lesson in old.exclude(kind=LessonKind.PAIRS).select_related("school_class__school"):
        with transaction.atomic():
            _close(lesson, now)


def _close(lesson: Lesson, now: datetime) -> None:
    lesson.school_class.school.lock()
    _void(unfinished_games(lesson), now)
    Idea.objects.filter(game__lesson=lesson).delete()
    Lesson.objects.filter(pk=lesson.pk, ended_at=None).update(ended_at=now)
    tell_everyone(lesson)


@transaction.atomic
def stop_game(*, lesson: Lesson, game_id: str, now: datetime) -> None:
    """Frees its players to be paired again, when one of them is away."""
    lesson.school_class.school.lock()
    _void(unfinished_games(lesson).filter(pk=game_id), now)


@transaction.atomic
def stop_games_of(*, school: School, pupil_ids: Collection[int], now: datetime) -> None:
    school.lock()
    _void(lesson_games_of(pupil_ids), now)


def follow_replay(replay: Game, now: datetime) -> None:
    if replay.origin == ORIGIN:
        Pairing.objects.filter(game=replay.follows).update(game=replay)


def tell_everyone(lesson: Lesson) -> None:
    """The projector, the class's own pages and the teachers' home pages."""
    organisation_id = lesson.school_class.school.organisation_id
    pupils = lesson.school_class.pupils.filter(archived_at=None).values_list("pk", flat=True)
    announce(games_under(organisation_id), *map(affairs_of, pupils))
    refresh_pages_of_staff([organisation_id])


def _void(unfinished: GameQuerySet, now: datetime) -> None:
    # A game may have given way to its replay while we waited for its lock, so look again.
    while games := unfinished.all().lock_all():
        for game in games:
            if not game.is_over:
                endings.declare(game, UNFINISHED, now)
