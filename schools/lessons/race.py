"""A race: each pupil cracks a secret of their own, so that there is nothing to copy."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Stale
from games.models import Game, Side
from games.rules import CodeSpace, Options, Seat, Variant
from games.services.starting import pick_secret, start_solo
from schools.lessons import ability, services
from schools.models import Lesson, LessonKind, SchoolClass


@transaction.atomic
def start_race(
    *,
    school_class: SchoolClass,
    variant: Variant,
    now: datetime,
    eases: bool = False,
    week: int | None = None,
    replaces: int | None = None,
) -> Lesson:
    """A game begins as each pupil joins, so nobody need be ticked and nobody is too late."""
    services.make_way(school_class, LessonKind.RACE, replaces, now)
    options = Options(variant=variant, turn_days=None)
    return services.open_lesson(school_class, LessonKind.RACE, options, now, eases=eases, week=week)


@transaction.atomic
def join(*, player: User, now: datetime) -> Game:
    """Their unfinished game in their class's race, or else a new one."""
    if lesson := services.lesson_to_join(player.pk):
        lesson.school_class.school.lock()
    if not lesson or lesson.kind != LessonKind.RACE or lesson != services.lesson_to_join(player.pk):
        raise Stale(_("The race is over."))
    if game := services.unfinished_games(lesson).filter(member__user=player).first():
        return game
    venue = lesson.school_class.school.venue
    space = CodeSpace(_variant_for(lesson, player, now), blocked_words=venue.blocked_words)
    game = start_solo(
        player=player,
        space=space,
        secret=_fresh_secret(lesson, space),
        origin=services.ORIGIN,
        venue=venue,
        now=now,
    )
    lesson.pairings.create(game=game)
    return game


def _variant_for(lesson: Lesson, player: User, now: datetime) -> Variant:
    variant = Variant(lesson.variant)
    if lesson.eases:
        abilities = ability.abilities_in(lesson.school_class, now)
        if player.pk in ability.finding_it_hard(abilities):
            return ability.ONE_SIZE_DOWN.get(variant, variant)
    return variant


def _fresh_secret(lesson: Lesson, space: CodeSpace) -> str:
    """None of the latest, of which there are too few to use up even the smallest game."""
    kept = Side.objects.filter(game__in=lesson.pairings.values("game"), seat=Seat.SECOND)
    latest = kept.order_by("-pk").values_list("secret", flat=True)
    return pick_secret(space, besides=set(latest[: len(space.everyday_codes()) // 2]))
