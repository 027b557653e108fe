"""Offering the players of a finished game or match another."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Stale
from games.hooks import Part
from games.models import Game, Side
from leagues.matches import starting as matches
from leagues.models import MatchGame, Party, Team
from lobby.challenges.starting import ORIGIN
from lobby.models import Challenge, FirstMove, OpenGame

SINGLE_GAMES = (ORIGIN, OpenGame.ORIGIN)


class AlreadyOffered(Stale):
    def __init__(self, offer: Challenge) -> None:
        super().__init__(_("A rematch has been offered already."))
        self.offer = offer


@dataclass(frozen=True)
class Rematch:
    game: Game  # The last one played.
    opponent: Party
    moved_first: bool
    game_count: int = 1
    team: Team | None = None

    @property
    def terms(self) -> dict[str, Any]:
        """The same opponent, with the first move swapped."""
        return {
            "opponent": str(self.opponent),
            "first_move": FirstMove.YOU if self.moved_first else FirstMove.ME,
            "game_count": self.game_count,
            "presets_only": self.game.presets_only,
        }


def find_rematch(game_id: str, player: User) -> Rematch | None:
    game = Game.objects.filter(pk=game_id).first() if game_id.isalpha() else None
    side = game.side_of(player) if game else None
    return _rematch_for(side, player) if side else None


def standing_offer(game: Game, now: datetime) -> Challenge | None:
    """A rematch that is waiting for an answer or has begun."""
    offers = Challenge.objects.filter(rematch_of=game)
    return (offers.open(now) | offers.exclude(game=None)).order_by("pk").last()


def insist_on_first_offer(game: Game, now: datetime) -> None:
    """The game's lock is held from here on, so of two offers made together one comes second."""
    if offer := standing_offer(Game.objects.lock(game.pk), now):
        raise AlreadyOffered(offer)


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    rematch = _rematch_for(side, viewer)
    if not rematch:
        return
    offer = standing_offer(side.game, timezone.now())
    context = {
        "offer_url": offer and offer.get_absolute_url(),
        "is_mine": offer and offer.owner == viewer,
        "has_begun": offer and offer.game_id,
        "opponent": str(rematch.opponent),
        "is_team": side.is_team,
    }
    yield Part("ending", "lobby/rematch.html", context)


def _rematch_for(side: Side, player: User) -> Rematch | None:
    game = side.game
    if (
        not game.is_over
        or game.origin not in (*SINGLE_GAMES, matches.ORIGIN)
        or hasattr(game, "follower")
    ):
        return None
    if not (side.is_team or all(member.user.is_active for member in game.members)):
        return None
    if game.origin in SINGLE_GAMES:
        return Rematch(game, side.opponent.players[0], moved_first=side.seat == 0)
    entry = MatchGame.objects.select_related("match").get(game=game)
    match, party = entry.match, entry.party_in(side.seat)
    if match.origin != ORIGIN:
        return None
    mine, theirs = match.parties[party], match.parties[party.other]
    team = mine if isinstance(mine, Team) else None
    if team and team.captain_id != player.pk:
        return None
    if isinstance(theirs, Team) and theirs.disbanded_at:
        return None
    return Rematch(game, theirs, party == 0, match.game_count, team)
