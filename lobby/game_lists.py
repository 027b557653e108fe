"""A player's games as lines of a list, in a query or two however many there are."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import names_seen_by
from core import sql
from games.models.game import KEEPER, outcome_from
from games.models.options import VARIANT_NAMES
from games.rules import Action, Seat
from games.wording import endings
from games.wording.codes import owed_in_words
from leagues.matches.places import Place, places_of
from leagues.matches.starting import ORIGIN

FINISHED_PER_PAGE = 10

GAMES = """
    SELECT
        mine.game_id, mine.seat, mine.team_name, mine.owes, mine.deadline,
        game.origin, game.variant, game.turn_minutes, game.own_pace,
        game.stopped_at, game.held_result_id, game.finished_at,
        result.verdict, result.ending, game.counts_as_verdict, game.counts_as_ending,
        theirs.team_name AS their_team_name, theirs.owes AS they_owe, theirs.computer_level,
        opponent.id AS opponent_id, opponent.username, opponent.is_pupil, opponent.erased_at
    FROM games_member member
    JOIN games_side mine ON mine.id = member.side_id
    JOIN games_game game ON game.id = member.game_id
    JOIN games_side theirs ON theirs.game_id = member.game_id AND theirs.seat = 1 - mine.seat
    LEFT JOIN accounts_user opponent
        ON opponent.id = theirs.spokesperson_id AND theirs.team_name = ''
    LEFT JOIN games_result result ON result.id = game.result_id
    WHERE member.user_id = %(user)s
"""
LIVE = f"""{GAMES}
    AND game.finished_at IS NULL AND member.left_at IS NULL AND NOT mine.is_queued
    ORDER BY mine.deadline NULLS LAST, mine.owed_since
"""
FINISHED = f"""{GAMES}
    AND game.finished_at IS NOT NULL
    ORDER BY game.finished_at DESC, mine.id DESC LIMIT %(limit)s OFFSET %(offset)s
"""
FINISHED_COUNT = """
    SELECT COUNT(game.finished_at) AS games
    FROM games_member member JOIN games_game game ON game.id = member.game_id
    WHERE member.user_id = %(user)s
"""


@dataclass(frozen=True)
class GameListing:
    """Like a picture, it holds no secret."""

    game_id: str
    opponent: str
    team: str
    variant: str
    variant_name: str
    place_in_match: Place | None
    is_my_turn: bool
    deadline: datetime | None
    turn_minutes: int | None  # Given while the game is live. A date would say too little.
    finished_at: datetime | None
    badge: str
    tone: str


class FinishedGames:
    """A sequence for Django's paginator, the latest first."""

    def __init__(self, user: User) -> None:
        self.user = user

    def __len__(self) -> int:
        [row] = sql.select(FINISHED_COUNT, user=self.user.pk)
        return int(row["games"])

    def __getitem__(self, page: slice) -> list[GameListing]:
        limit = page.stop - page.start
        rows = sql.select(FINISHED, user=self.user.pk, limit=limit, offset=page.start)
        return _listings(rows, self.user)


def live_games(user: User) -> list[GameListing]:
    """The most urgent first."""
    return _listings(sql.select(LIVE, user=user.pk), user)


def _listings(rows: list[dict[str, Any]], viewer: User) -> list[GameListing]:
    one_for_each = {row["opponent_id"]: row for row in rows if row["opponent_id"]}
    names = names_seen_by(viewer, [_opponent(row) for row in one_for_each.values()])
    places = places_of({row["game_id"]: row["seat"] for row in rows if row["origin"] == ORIGIN})
    return [
        _listing(row, names.get(row["opponent_id"]), places.get(row["game_id"])) for row in rows
    ]


def _opponent(row: dict[str, Any]) -> User:
    """As much of them as naming takes."""
    return User(
        pk=row["opponent_id"],
        username=row["username"],
        is_pupil=row["is_pupil"],
        erased_at=row["erased_at"],
    )


def _listing(row: dict[str, Any], opponent: str | None, place: Place | None) -> GameListing:
    badge, tone = _badge(row)
    minutes = None if row["finished_at"] else row["turn_minutes"]
    return GameListing(
        game_id=row["game_id"],
        opponent=opponent or row["their_team_name"] or _("The computer"),
        team=row["team_name"],
        variant=row["variant"],
        variant_name=str(VARIANT_NAMES[row["variant"]]),
        place_in_match=place,
        is_my_turn=bool(row["owes"]) and not row["stopped_at"],
        deadline=None if minutes and row["owes"] != Action.READY else row["deadline"],
        turn_minutes=minutes,
        finished_at=row["finished_at"],
        badge=badge,
        tone=tone,
    )


def _badge(row: dict[str, Any]) -> tuple[str, str]:
    if outcome := outcome_from(
        row["verdict"], row["ending"], row["counts_as_verdict"], row["counts_as_ending"]
    ):
        if row["computer_level"] == KEEPER:
            return endings.solo_badge(outcome)
        return endings.badge(outcome, Seat(row["seat"]))
    if row["stopped_at"] or row["held_result_id"]:
        return _("Paused"), "quiet"
    if not row["owes"]:
        return _("Not here yet") if row["they_owe"] == Action.READY and not row["own_pace"] else _(
            "Their turn"
        ), "quiet"
    return _("Your team's turn") if row["team_name"] else owed_in_words(row["owes"]), "warning"
