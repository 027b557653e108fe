"""Pairs or teams as the whole class may see it: names, progress and states, and never a code."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.names import names_seen_by
from disputes.clues import has_contradiction
from disputes.models import Case
from games.models import Game, Member, Side, Turn
from games.rules import Action, Ending, Verdict
from schools.lessons.services import lesson_to_join
from schools.models import Lesson

SCREEN = "lesson"
PUPILS_SCREEN = "my-lesson"
STUCK_AFTER = timedelta(minutes=3)


class State(models.TextChoices):
    DISPUTED = "disputed", gettext_lazy("Disputed")
    STUCK = "stuck", gettext_lazy("Stuck")
    WAITING = "waiting", gettext_lazy("Waiting")
    PLAYING = "playing", gettext_lazy("Playing")
    DONE = "done", gettext_lazy("Done")


@dataclass(frozen=True)
class SideProgress:
    name: str
    players: str  # A team's, with the spokesperson first.
    turns: int
    is_to_move: bool
    has_won: bool

    @property
    def everyone(self) -> str:
        return self.players or self.name


@dataclass(frozen=True)
class Tile:
    number: int
    state: State
    note: str
    rows: list[SideProgress]
    case_id: int | None
    game_id: str
    stuck_at: datetime | None


def tiles_of(lesson: Lesson, viewer: User, now: datetime) -> list[Tile]:
    """In the same number of queries for any size of class."""
    games = _games(lesson)
    names = names_seen_by(viewer, [member.user for game in games for member in game.members])
    cases = dict(Case.objects.open().of_games(games).values_list("game", "pk"))
    return [
        Tile(
            number,
            *_state(game, game.pk in cases, now),
            [_row(side, names) for side in game.sides],
            cases.get(game.pk),
            game.pk,
            None if game.is_over else _stuck_at(game),
        )
        for number, game in enumerate(games, start=1)
    ]


def is_on(teacher: User, lesson_id: str) -> bool:
    """That lesson, or the one that its screen has followed on to."""
    return Lesson.objects.filter(school_class__lessons__pk=lesson_id, ended_at=None).exists()


def is_on_for(pupil: User, _key: str) -> bool:
    return lesson_to_join(pupil.pk) is not None


def tally(tiles: list[Tile]) -> list[tuple[State, int]]:
    counts = Counter(tile.state for tile in tiles)
    return [(state, counts[state]) for state in State if counts[state]]


def _games(lesson: Lesson) -> list[Game]:
    pairings = lesson.pairings.select_related("game__result").prefetch_related("game__side_set")
    games = [_that_counts(pairing.game) for pairing in pairings]
    members, turns = defaultdict(list), defaultdict(list)
    for member in Member.objects.filter(game__in=games).select_related("user").order_by("pk"):
        members[member.game_id].append(member)
    for turn in Turn.objects.filter(game__in=games).order_by("pk"):
        turns[turn.game_id].append(turn)
    for game in games:
        game.sides = sorted(game.side_set.all(), key=lambda side: side.seat)
        game.members, game.turns = members[game.pk], turns[game.pk]
    return games


def _that_counts(game: Game) -> Game:
    """A pairing moves on to its replay, but a ruling may then decide the game before it."""
    while game.counts_as_ending == Ending.NEEDLESS_REPLAY and game.follows:
        game = game.follows
    return game


def _state(game: Game, has_case: bool, now: datetime) -> tuple[State, str]:
    if has_case:
        return State.DISPUTED, ""
    if game.outcome:
        notes = {Verdict.DRAW: _("A draw."), Verdict.NO_RESULT: _("No result.")}
        return State.DONE, notes.get(game.outcome.verdict, "")
    if has_contradiction(game):
        return State.STUCK, _("The clues fit no code.")
    if now >= _stuck_at(game):
        return State.STUCK, _("No move for three minutes or more.")
    if any(side.owes == Action.READY for side in game.sides):
        return State.WAITING, _("The clock starts when both have opened the game.")
    if any(side.owes == Action.SECRET for side in game.sides):
        return State.WAITING, _("Choosing secrets.")
    return State.PLAYING, ""


def _stuck_at(game: Game) -> datetime:
    moments = (moment for side in game.sides for moment in (side.owed_since, side.last_acted_at))
    return max([game.started_at, *filter(None, moments)]) + STUCK_AFTER


def _row(side: Side, names: dict[int, str]) -> SideProgress:
    game = side.game
    in_order = sorted(side.players, key=lambda player: player.pk != side.spokesperson_id)
    players = ", ".join(names[player.pk] for player in in_order)
    return SideProgress(
        name=side.team_name or players,
        players=players if side.is_team else "",
        turns=sum(turn.seat == side.seat and not turn.struck_at for turn in game.turns),
        is_to_move=bool(side.owes) and game.is_running,
        has_won=game.outcome is not None and game.outcome.winner == side.place,
    )
