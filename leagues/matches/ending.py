"""Ending a match before its games are played out."""

from collections.abc import Callable
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import rules
from games.errors import Refused
from games.models import Game
from games.services import endings, lineup
from games.services.acting import speaking
from games.services.starting import start_replay
from leagues.matches.finding import lock_match, lock_matches_of
from leagues.matches.progress import bring_up_to_date
from leagues.matches.replays import VOID
from leagues.models import Match, MatchGame, Party, Team

REPLAYED = rules.Outcome(rules.Verdict.NO_RESULT, rules.Ending.REPLAYED)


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
    for match_id in Match.objects.live().of(party).order_by("pk").values_list("pk", flat=True):
        latest = lock_match(match_id)
        if not latest.game.is_over:
            latest.resigned_match = latest.match.parties.index(party)
            latest.resignation_check = None
            latest.save()
            seat = latest.seat_of(latest.resigned_match)
            endings.declare(latest.game, rules.resignation(seat), now)


@transaction.atomic
def close_match(
    *,
    match_id: str,
    now: datetime,
    outcome: rules.Outcome | Callable[[Game], rules.Outcome] = VOID,
) -> Match:
    """Begin no more games, and give any live one this outcome, which is by that game's seats.

    A function is asked for the outcome once the game is locked.
    """
    latest = lock_match(match_id)
    match, game = latest.match, latest.game
    match.closed_at = match.closed_at or now
    match.save(update_fields=["closed_at"])
    if not game.is_over:
        latest.cut_short = True
        latest.save(update_fields=["cut_short"])
        endings.declare(game, outcome(game) if callable(outcome) else outcome, now)
        match.refresh_from_db()
    return match


@transaction.atomic
def reopen_match(*, match_id: str, now: datetime) -> Match:
    """Undo `close_match`. A game that it cut short has shown its secrets, so is replayed."""
    latest = lock_match(match_id)
    match = latest.match
    if not match.closed_at:
        return match
    match.closed_at = None
    match.save(update_fields=["closed_at"])
    if not latest.cut_short:
        return bring_up_to_date(latest, now)
    _follow_team_changes(start_replay(latest.game, now), now)
    endings.declare(latest.game, REPLAYED, now)
    match.refresh_from_db()
    return match


def _follow_team_changes(replay: Game, now: datetime) -> None:
    """A replay copies the old game's sides, which stopped following their teams when it ended."""
    entry = replay.match_entry
    for side in replay.sides:
        team = entry.match.parties[entry.party_in(side.seat)]
        if not isinstance(team, Team):
            continue
        players, entered = team.players, {member.user for member in replay.members}
        for leaver in set(side.players) - set(players):
            lineup.remove_player(side, leaver, now)
        for newcomer in (player for player in players if player not in entered):
            lineup.add_player(side, newcomer)
        if team.spokesperson and team.spokesperson in side.players:
            lineup.name_spokesperson(side, team.spokesperson)
