"""Starting a lesson of pairs or teams, or more games in one."""

from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from core.errors import Refused, Stale
from games import rules
from games.models import Member
from games.services.starting import Entrant, start_game
from schools import aliases
from schools.lessons import ability, services
from schools.lessons.draw import Smaller, draw
from schools.lessons.pairing import pair_up
from schools.models import Grouping, Lesson, LessonKind, Pairing, Pupil, SchoolClass
from schools.models.pupils import PupilQuerySet

MOST_PUPILS = 200
OVER_AFTER = timedelta(hours=2)  # With nothing played, in a lesson that nobody ended.


def free_pupils(school_class: SchoolClass) -> PupilQuerySet:
    """Those who are not in one of the class's unfinished pairs. A race would end first."""
    going = _unfinished_pairs(school_class)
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
    grouping: Grouping = Grouping.RANDOM,
    eases: bool = False,
    in_order: bool = False,
    smaller: Smaller | None = None,
    week: int | None = None,
    replaces: int | None = None,
) -> Lesson:
    """While pairs are playing, these join them: latecomers, and those who finished early.

    Sides are drawn by `grouping`, and `eases` picks the smaller games. Or the teacher has chosen
    both, and gives `present` `in_order`, with `smaller`. A coin decides who moves first.
    """
    services.make_way(school_class, LessonKind.PAIRS, replaces, now)
    ticked = free_pupils(school_class).filter(pk__in=[pupil.pk for pupil in present])
    free = {pupil.pk: pupil for pupil in ticked.select_related("user")}
    players = [free.pop(pupil.pk) for pupil in present if pupil.pk in free]
    if present and not players:
        raise Stale(_("Those games have started already."))
    if in_order and len(players) < len(present):
        raise Refused(_("Some of these pupils are no longer free. Tick the others again."))
    check_number(len(players))
    if not in_order:
        players, smaller = propose(
            school_class, players, options.variant, side_size, grouping, eases, now
        )

    lesson = _lesson_to_join(school_class, options, now)
    choices: dict[str, object] = {"side_size": side_size, "grouping": grouping, "eases": eases}
    choices["week"] = week or lesson.week
    Lesson.objects.filter(pk=lesson.pk).update(**asdict(options), **choices)
    random = SystemRandom()
    team_names = aliases.team_names(random, len(players))
    for pair in pair_up([pupil.user for pupil in players], side_size):
        first, second = (
            Entrant(side, team_name=team_names.pop() if len(side) > 1 else "")
            for side in random.sample(pair, 2)
        )
        game = start_game(
            options=_options_for([user.pk for side in pair for user in side], options, smaller),
            first=first,
            second=second,
            now=now,
            origin=services.ORIGIN,
            venue=school_class.school.venue,
            abortable=False,
        )
        lesson.pairings.create(game=game)
    return lesson


def propose(
    school_class: SchoolClass,
    pupils: Collection[Pupil],
    variant: rules.Variant,
    side_size: int,
    grouping: Grouping,
    eases: bool,
    now: datetime,
) -> tuple[list[Pupil], Smaller | None]:
    is_needed = eases or grouping != Grouping.RANDOM
    abilities = ability.abilities_in(school_class, now) if is_needed else {}
    step_down = ability.ONE_SIZE_DOWN.get(variant) if eases else None
    smaller = Smaller(step_down, ability.finding_it_hard(abilities)) if step_down else None
    return draw(pupils, side_size, grouping, abilities), smaller


def _options_for(
    pupil_ids: Collection[int], options: rules.Options, smaller: Smaller | None
) -> rules.Options:
    if not (smaller and set(pupil_ids) & set(smaller.pupil_ids)):
        return options
    leading_zero = options.leading_zero and rules.CodeSpace(smaller.variant).is_digits
    return replace(options, variant=smaller.variant, leading_zero=leading_zero)


def _unfinished_pairs(school_class: SchoolClass) -> QuerySet[Pairing]:
    return Pairing.objects.filter(
        lesson__school_class=school_class, lesson__kind=LessonKind.PAIRS, game__result=None
    )


def _lesson_to_join(school_class: SchoolClass, options: rules.Options, now: datetime) -> Lesson:
    lesson = school_class.lessons.filter(ended_at=None).first()
    if lesson and now - _last_played(lesson) <= OVER_AFTER:
        services.tell_everyone(lesson)
    else:
        lesson = services.open_lesson(school_class, LessonKind.PAIRS, options, now)
    # Games left from another day come along, so that one screen shows everyone who is playing.
    _unfinished_pairs(school_class).exclude(lesson=lesson).update(lesson=lesson)
    return lesson


def _last_played(lesson: Lesson) -> datetime:
    latest = lesson.pairings.aggregate(Max("game__started_at"), Max("game__side__last_acted_at"))
    return max([lesson.started_at, *filter(None, latest.values())])
