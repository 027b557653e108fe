from collections.abc import Collection
from datetime import datetime, timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from core.errors import Refused, Stale
from core.live.changes import announce
from games import rules
from games.models import Game, Member
from games.models.game import GameQuerySet
from games.services import endings
from games.services.pages import refresh_pages_of_staff
from games.services.starting import Entrant, start_game
from games.topics import games_under
from schools import aliases
from schools.lessons.pairing import pair_up
from schools.models import Lesson, Pairing, Pupil, School, SchoolClass
from schools.models.pupils import PupilQuerySet

ORIGIN = "lesson"
MOST_PUPILS = 200
OVER_AFTER = timedelta(hours=2)  # With nothing played, in a lesson that nobody ended.
UNFINISHED = rules.Outcome(rules.Verdict.NO_RESULT, rules.Ending.VOID)


def lesson_going(school_class: SchoolClass) -> Lesson | None:
    """The lesson that has unfinished games, if there is one."""
    unfinished = Pairing.objects.filter(lesson__school_class=school_class, game__result=None)
    return Lesson.objects.filter(pk__in=unfinished.values("lesson")).first()


def unfinished_games(lesson: Lesson) -> GameQuerySet:
    return Game.objects.live().filter(pk__in=lesson.pairings.values("game"))


def lesson_games_of(pupil_ids: Collection[int]) -> GameQuerySet:
    """The unfinished ones."""
    seats = Member.objects.filter(user__in=pupil_ids, left_at=None)
    return Game.objects.live().filter(origin=ORIGIN, pk__in=seats.values("game"))


def free_pupils(school_class: SchoolClass) -> PupilQuerySet:
    """Those who are not in one of the class's unfinished games."""
    going = Pairing.objects.filter(lesson__school_class=school_class, game__result=None)
    playing = Member.objects.filter(game__in=going.values("game"), left_at=None)
    here = Pupil.objects.current().filter(school_class=school_class)
    return here.exclude(pk__in=playing.values("user"))


def check_number(pupils: int) -> None:
    if pupils < 2:
        raise Refused(_("Tick at least two pupils. One alone can play the computer in Practice."))
    if pupils > MOST_PUPILS:
        raise Refused(_("Up to %(n)s pupils can start at once. Tick fewer.") % {"n": MOST_PUPILS})


@transaction.atomic
def start_games(
    *,
    school_class: SchoolClass,
    present: Collection[Pupil],
    options: rules.Options,
    side_size: int,
    now: datetime,
    in_order: bool = False,
) -> Lesson:
    """While a lesson is on, these join it: latecomers, and those who finished early.

    Sides are drawn at random, or filled `in_order` from `present`. A coin decides who moves first.
    """
    school_class.school.lock()
    ticked = free_pupils(school_class).filter(pk__in=[pupil.pk for pupil in present])
    free = {pupil.pk: pupil.user for pupil in ticked.select_related("user")}
    players = [free.pop(pupil.pk) for pupil in present if pupil.pk in free]
    if present and not players:
        raise Stale(_("Those games have started already."))
    if in_order and len(players) < len(present):
        raise Refused(_("Some of these pupils are no longer free. Tick the others again."))
    check_number(len(players))

    lesson = _lesson_to_join(school_class, now)
    school, random = school_class.school, SystemRandom()
    team_names = aliases.team_names(random, len(players))
    if not in_order:
        random.shuffle(players)
    for pair in pair_up(players, side_size):
        first, second = (
            Entrant(side, team_name=team_names.pop() if len(side) > 1 else "")
            for side in random.sample(pair, 2)
        )
        game = start_game(
            options=options,
            first=first,
            second=second,
            now=now,
            origin=ORIGIN,
            venue=school.venue,
            abortable=False,
        )
        lesson.pairings.create(game=game)
    refresh_pages_of_staff([school.organisation_id])
    return lesson


@transaction.atomic
def end_lesson(*, lesson: Lesson, now: datetime) -> None:
    """Unfinished games are void, so that the bell loses nobody a game."""
    lesson.school_class.school.lock()
    _void(unfinished_games(lesson), now)
    Lesson.objects.filter(pk=lesson.pk, ended_at=None).update(ended_at=now)
    announce(games_under(lesson.school_class.school.organisation_id))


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


def _void(unfinished: GameQuerySet, now: datetime) -> None:
    # A game may have given way to its replay while we waited for its lock, so look again.
    while games := unfinished.all().lock_all():
        for game in games:
            if not game.is_over:
                endings.declare(game, UNFINISHED, now)


def _lesson_to_join(school_class: SchoolClass, now: datetime) -> Lesson:
    lesson = school_class.lessons.filter(ended_at=None).first()
    if not lesson or now - _last_played(lesson) > OVER_AFTER:
        school_class.lessons.filter(ended_at=None).update(ended_at=now)
        lesson = school_class.lessons.create(started_at=now)
    # Games left from another day come along, so that one screen shows everyone who is playing.
    unfinished = Pairing.objects.filter(lesson__school_class=school_class, game__result=None)
    unfinished.exclude(lesson=lesson).update(lesson=lesson)
    return lesson


def _last_played(lesson: Lesson) -> datetime:
    latest = lesson.pairings.aggregate(Max("game__started_at"), Max("game__side__last_acted_at"))
    return max([lesson.started_at, *filter(None, latest.values())])
