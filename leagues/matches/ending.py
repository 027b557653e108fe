"""Ending a match before its games are played out."""

from collections.abc import Callable
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games import rules
from games.models import Game
from games.services import endings
from games.services.transactions import speaking
from leagues.matches.finding import live_game, lock_match, lock_matches_of
from leagues.matches.progress import bring_up_to_date
from leagues.matches.replays import VOID, play_again
from leagues.models import Match, MatchGame, Party


def resign_match(*, game_id: str, player: User, now: datetime) -> Game:
    """Resign this game and those to come. The final check can hold it, like any resignation."""
    with speaking(game_id, player, now) as side:
        game = side.game
        entry = MatchGame.objects.filter(game=game).first()
        if not entry:
            raise Refused(_("This game is not part of a match."))
        entry.resigned_match, entry.resignation_check = entry.party_in(side.seat).value, None
        entry.save()
        side.last_acted_at = now
        side.save(update_fields=["last_acted_at"])
        endings.conclude(game, rules.resignation(side.place), now)
        if game.held_result:
            entry.resignation_check = game.cases.open().disputes().get()
            entry.save()
        return game


@transaction.atomic
def give_up_matches(*, party: Party, now: datetime) -> None:
    """For a party that is leaving for good, and so cannot wait for any ruling."""
    lock_matches_of(party)
    for match in Match.objects.live().of(party).order_by("pk"):
        if game := live_game(match):
            entry = game.match_entry
            entry.resigned_match, entry.resignation_check = match.parties.index(party), None
            entry.save()
            endings.declare(game, rules.resignation(entry.seat_of(entry.resigned_match)), now)


@transaction.atomic
def close_match(
    *,
    match_id: str,
    now: datetime,
    outcome: rules.Outcome | Callable[[Game], rules.Outcome] = VOID,
) -> Match:
    """Begin no more games, and give each live one this outcome, which is by that game's seats.

    A function is asked for the outcome once the game is locked.
    """
    match = lock_match(match_id)
    match.closed_at = match.closed_at or now
    match.save(update_fields=["closed_at"])
    while game := live_game(match):
        match.entries.filter(game=game).update(cut_short=True)
        endings.declare(game, outcome(game) if callable(outcome) else outcome, now)
    match.refresh_from_db()
    return match


@transaction.atomic
def reopen_match(*, match_id: str, now: datetime) -> Match:
    """Undo `close_match`. A game that it cut short has shown its secrets, so is replayed."""
    match = lock_match(match_id)
    if not match.closed_at:
        return match
    match.closed_at = None
    match.save(update_fields=["closed_at"])
    if cut_short := match.entries.filter(cut_short=True, game__follower=None):
        play_again([entry.game for entry in cut_short], now)
    else:
        bring_up_to_date(match, now)
    match.refresh_from_db()
    return match
