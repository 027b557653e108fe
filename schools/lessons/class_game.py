"""The whole-class game: the site keeps one secret, pupils suggest, and the teacher plays.

Every form names its game and turn, so a second press or a second teacher changes nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts.models import User
from accounts.topics import affairs_of
from core.errors import Refused, Stale
from core.live.changes import announce
from games.rules import CodeSpace, NotACode, Options, Variant
from games.services.starting import pick_secret
from games.topics import games_under
from games.wording.codes import explain_flaw
from schools.lessons import services
from schools.models import ClassGame, Lesson, LessonKind, SchoolClass

MOST_GUESSES = 30


class Moment(NamedTuple):
    """What a form answers."""

    game_id: int
    turn_number: int


@transaction.atomic
def start_class_game(
    *,
    school_class: SchoolClass,
    variant: Variant,
    now: datetime,
    week: int | None = None,
    replaces: int | None = None,
) -> Lesson:
    services.make_way(school_class, LessonKind.CLASS_GAME, replaces, now)
    options = Options(variant=variant, turn_days=None)
    lesson = services.open_lesson(school_class, LessonKind.CLASS_GAME, options, now, week=week)
    _hide_a_secret(lesson)
    return lesson


def latest_game(lesson: Lesson) -> ClassGame:
    return lesson.class_games.latest("pk")


def suggest(*, player: User, moment: Moment, text: str) -> None:
    """It takes the place of their earlier one."""
    lesson = services.lesson_to_join(player.pk)
    if not lesson or lesson.kind != LessonKind.CLASS_GAME:
        raise Stale(_("That game is over."))
    with _at(lesson, moment) as game:
        if lesson != services.lesson_to_join(player.pk):  # They left while we waited for the lock.
            raise Stale(_("That game is over."))
        game.ideas.update_or_create(pupil_id=player.pk, defaults={"code": _new_code(game, text)})
        announce(games_under(lesson.school_class.school.organisation_id), affairs_of(player.pk))


@sensitive_variables()
def play(*, lesson: Lesson, moment: Moment, text: str, now: datetime) -> None:
    with _at(lesson, moment) as game:
        guess = _new_code(game, text)
        game.guesses.append(guess)
        if guess == game.secret or len(game.guesses) == MOST_GUESSES:
            game.ended_at = now
        _move_on(game)


def list_codes(*, lesson: Lesson, moment: Moment, shown: bool) -> None:
    with _at(lesson, moment) as game:
        game.lists_codes = shown
        game.save(update_fields=["lists_codes"])
        announce(games_under(lesson.school_class.school.organisation_id))


def give_up(*, lesson: Lesson, moment: Moment, now: datetime) -> None:
    with _at(lesson, moment) as game:
        game.ended_at = now
        _move_on(game)


@transaction.atomic
def play_again(*, lesson: Lesson, after: int) -> None:
    lesson.school_class.school.lock()
    lesson.refresh_from_db(fields=["ended_at"])
    game = latest_game(lesson)
    if lesson.ended_at:
        raise Stale(_("This lesson has ended."))
    if game.pk == after and game.ended_at:
        _hide_a_secret(lesson)
        services.tell_everyone(lesson)


@contextmanager
def _at(lesson: Lesson, moment: Moment) -> Iterator[ClassGame]:
    with transaction.atomic():
        lesson.school_class.school.lock()
        lesson.refresh_from_db(fields=["ended_at"])
        game = latest_game(lesson)
        if lesson.ended_at or game.ended_at or game.pk != moment.game_id:
            raise Stale(_("That game is over."))
        if game.turn_number != moment.turn_number:
            raise Stale(_("A guess has just been played. Look at its clue first."))
        yield game


def _new_code(game: ClassGame, text: str) -> str:
    try:
        code = game.space.read(text)
    except NotACode as error:
        raise Refused(explain_flaw(error, game.space)) from None
    if code in game.guesses:
        raise Refused(_("The class has tried that one already. Pick another."))
    return code


def _move_on(game: ClassGame) -> None:
    game.lists_codes = False
    game.save()
    game.ideas.all().delete()
    services.tell_everyone(game.lesson)


@sensitive_variables()
def _hide_a_secret(lesson: Lesson) -> None:
    blocked = lesson.school_class.school.venue.blocked_words
    space = CodeSpace(Variant(lesson.variant), blocked_words=blocked)
    lesson.class_games.create(secret=pick_secret(space))
