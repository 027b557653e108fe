"""A race as the class sees it, which names only those who have cracked a secret, and as its
teacher does. Neither holds a code.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import names_seen_by
from games.models import Game, Member
from games.models.options import VARIANT_NAMES
from games.practice.opponent import history_of
from games.rules import Ending, Seat
from schools.lessons import services
from schools.lessons.board import STUCK_AFTER, State
from schools.lessons.shrinking import FEW, counts_after
from schools.models import Lesson

NAMES_SHOWN = 3
MOST_BULLS = 90
GUESSES_IN_VAIN = 3


class Stage(IntEnum):
    STARTING = 0
    NARROWING = 1
    CLOSE = 2


@dataclass(frozen=True)
class Run:
    """An unfinished game."""

    player_id: int
    counts: list[int]  # The codes left at the start, and after each guess.
    variant: str
    stuck_at: datetime

    @property
    def variant_name(self) -> str:
        return str(VARIANT_NAMES[self.variant])

    @property
    def turns(self) -> int:
        return len(self.counts) - 1

    @property
    def left(self) -> int:
        return self.counts[-1]

    @property
    def stage(self) -> Stage:
        if self.left <= FEW:
            return Stage.CLOSE
        return Stage.NARROWING if self.turns else Stage.STARTING

    def trouble(self, now: datetime) -> str:
        if now >= self.stuck_at:
            return _("No guess for three minutes or more.")
        if self.counts[-GUESSES_IN_VAIN - 1 :].count(self.left) > GUESSES_IN_VAIN:
            return _("Three guesses in a row have ruled nothing out.")
        return ""


@dataclass(frozen=True)
class Track:
    """For the projector. Whoever is still looking is an unnamed cow."""

    stages: list[tuple[str, range]]
    cracks: int
    first: list[str]
    latest: list[str]

    @property
    def bulls(self) -> range:
        return range(min(self.cracks, MOST_BULLS))


@dataclass(frozen=True)
class Racer:
    """For the teacher alone."""

    name: str
    state: State
    note: str
    run: Run | None
    cracks: int


def track_of(lesson: Lesson, viewer: User) -> Track:
    at_stage = Counter(run.stage for run in _runs(lesson))
    titles = _("Starting out"), _("Narrowing it down"), _("Nearly there")
    crackers = _crackers(lesson)
    first = _to_name(crackers)
    # Once the race is over, the latest would be read as the last.
    latest = [] if lesson.ended_at else _to_name(crackers[NAMES_SHOWN:][::-1])
    names = names_seen_by(viewer, list({*first, *latest}))
    return Track(
        [(title, range(at_stage[stage])) for stage, title in zip(Stage, titles, strict=True)],
        len(crackers),
        [names[player.pk] for player in first],
        [names[player.pk] for player in latest],
    )


def racers_of(lesson: Lesson, viewer: User, now: datetime) -> list[Racer]:
    """Whoever needs the teacher comes first. One who has changed class is still among them."""
    runs = {run.player_id: run for run in _runs(lesson)}
    cracks = Counter(player.pk for player in _crackers(lesson))
    seats = Member.objects.filter(
        game__in=lesson.pairings.values("game"), user__in=_at_school(lesson)
    )
    joined = {seat.user for seat in seats.select_related("user")}
    in_class = lesson.school_class.pupils.filter(archived_at=None).select_related("user")
    people = joined if lesson.ended_at else joined | {pupil.user for pupil in in_class}
    names = names_seen_by(viewer, list(people))
    racers = []
    for person in people:
        if run := runs.get(person.pk):
            note = run.trouble(now)
            state = State.STUCK if note else State.PLAYING
        elif person in joined:
            state, note = State.DONE, ""
        else:
            state, note = State.WAITING, _("Has not joined.")
        racers.append(Racer(names[person.pk], state, note, run, cracks[person.pk]))
    return sorted(racers, key=lambda racer: (list(State).index(racer.state), racer.name))


def _to_name(crackers: list[User]) -> list[User]:
    return [player for player in dict.fromkeys(crackers) if not player.erased_at][:NAMES_SHOWN]


def _runs(lesson: Lesson) -> list[Run]:
    """One for each pupil who can still play. Merged records may hold two: the latest counts."""
    games = services.unfinished_games(lesson).filter(member__user__in=_at_school(lesson))
    runs = sorted(map(_run, games.read_whole().values()), key=lambda run: run.stuck_at)
    return list({run.player_id: run for run in runs}.values())


def _at_school(lesson: Lesson) -> QuerySet[User]:
    return User.objects.filter(pupil__school=lesson.school_class.school_id, pupil__archived_at=None)


def _run(game: Game) -> Run:
    counts = counts_after(game.space, history_of(game.position(), Seat.FIRST))
    acted_at = game.sides[Seat.FIRST].last_acted_at or game.started_at
    return Run(game.members[0].user_id, counts, game.variant, acted_at + STUCK_AFTER)


def _crackers(lesson: Lesson) -> list[User]:
    """Someone for each secret that has been cracked, in order."""
    seats = Member.objects.filter(
        game__in=lesson.pairings.values("game"), game__result__ending=Ending.CRACKED
    )
    return [seat.user for seat in seats.select_related("user").order_by("game__finished_at", "pk")]
