"""Figures for following players over time, such as a teacher's class."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from games.models import Member
from games.practice.services import ORIGIN as PRACTICE

FIGURES = ("accuracy", "guesses_made", "clues_ignored", "counts_made", "miscounts")


@dataclass(frozen=True)
class Summary:
    """One person's side in one finished game. A team's members share their figures."""

    user_id: int
    game_id: str
    finished_at: datetime
    is_practice: bool
    is_team: bool
    accuracy: float | None  # From 0 to 100; None if no guess could be judged.
    guesses_made: int
    clues_ignored: int
    counts_made: int
    miscounts: int
    variant: str


def summaries_of(
    people: Collection[User] | QuerySet[User], since: datetime | None = None
) -> list[Summary]:
    """Their reviewed games, oldest first, in one query. The caller checks who may see them."""
    members = Member.objects.filter(user__in=people, side__review__analysis__isnull=False)
    if since:
        members = members.filter(game__finished_at__gte=since)
    rows = members.order_by("game__finished_at", "pk").values_list(
        "user_id",
        "game_id",
        "game__finished_at",
        "game__origin",
        "side__team_name",
        *(f"side__review__{figure}" for figure in FIGURES),
        "game__variant",
    )
    return [
        Summary(user_id, game_id, finished_at, origin == PRACTICE, bool(team_name), *figures)
        for user_id, game_id, finished_at, origin, team_name, *figures in rows
    ]
