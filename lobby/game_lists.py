"""A player's games as lines of a list, at a cost that does not grow with their number."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import names_seen_by
from games.models import Member, Side
from games.models.game import OUTCOME_COLUMNS, outcome_from
from games.models.options import VARIANT_NAMES
from games.rules import Seat
from games.wording import endings
from games.wording.codes import owed_in_words

FINISHED_PER_PAGE = 10
# What naming a person takes, in the model's order.
NAME_FIELDS = ("id", "username", "is_pupil", "erased_at")


class GameListing(NamedTuple):
    """Like a picture, it holds no secret."""

    game_id: str
    seat: int
    team: str
    owes: str
    deadline: datetime | None
    variant: str
    stopped_at: datetime | None
    held_result: int | None
    finished_at: datetime | None
    verdict: str | None
    ending: str | None
    counts_as_verdict: str
    counts_as_ending: str
    opponent: str

    @property
    def is_my_turn(self) -> bool:
        return bool(self.owes) and not self.stopped_at

    @property
    def variant_name(self) -> str:
        return str(VARIANT_NAMES[self.variant])

    @property
    def badge(self) -> tuple[str, str]:
        """Its words and its tone."""
        columns = (self.verdict, self.ending, self.counts_as_verdict, self.counts_as_ending)
        if outcome := outcome_from(*columns):
            return endings.badge(outcome, Seat(self.seat))
        if self.stopped_at or self.held_result:
            return _("Paused"), "quiet"
        if not self.owes:
            return _("Their turn"), "quiet"
        return _("Your team's turn") if self.team else owed_in_words(self.owes), "warning"


class FinishedGames:
    """A sequence for Django's paginator."""

    def __init__(self, user: User) -> None:
        self.user = user

    def __len__(self) -> int:
        return sum(_finished_count(self.user.pk))

    def __getitem__(self, page: slice) -> list[GameListing]:
        rows = _finished(self.user.pk)[page] if page.start else _latest_finished(self.user.pk)
        return _entries(list(rows), self.user)


def live_games(user: User) -> list[GameListing]:
    return _entries(_live(user.pk), user)


def _live(user_id: int) -> list[Any]:
    sides = Side.objects.played_by(user_id).live().filter(is_queued=False)
    return list(_columns(sides.by_urgency()))


def _finished(user_id: int) -> QuerySet[Any, Any]:
    sides = Side.objects.played_by(user_id).filter(game__result__isnull=False)
    return _columns(sides.order_by("-game__finished_at", "-pk"))


def _latest_finished(user_id: int) -> list[Any]:
    return list(_finished(user_id)[:FINISHED_PER_PAGE])


def _finished_count(user_id: int) -> list[Any]:
    games = Member.objects.filter(user=user_id, game__result__isnull=False)
    return list(games.values("user").annotate(count=Count("pk")).values_list("count", flat=True))


def _columns(sides: QuerySet[Side]) -> QuerySet[Any, Any]:
    """An entry's fields, with the other side's team name and player in place of its name."""
    return sides.filter(game__side__seat=1 - F("seat")).values_list(
        *("game_id", "seat", "team_name", "owes", "deadline"),
        *("game__variant", "game__stopped_at", "game__held_result", "game__finished_at"),
        *(f"game__{column}" for column in OUTCOME_COLUMNS),
        *("game__side__team_name", *(f"game__side__spokesperson__{name}" for name in NAME_FIELDS)),
    )


def _entries(rows: Sequence[Any], viewer: User) -> list[GameListing]:
    team = GameListing._fields.index("opponent")
    people = {row[team + 1 :] for row in rows if row[team + 1] and not row[team]}
    names = names_seen_by(viewer, [User.from_db(None, NAME_FIELDS, person) for person in people])
    return [
        GameListing._make((*row[:team], row[team] or names.get(row[team + 1]) or _("The computer")))
        for row in rows
    ]
