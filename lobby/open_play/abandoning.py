"""Who keeps leaving strangers in the lurch.

Nothing is stored: it is read from results as they stand, so a ruling that changes one changes this.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta

from games.models import Game, Member, Side
from games.rules import ABORTED, Ending, Fate
from lobby.models import OpenGame

GAMES_LOOKED_AT = 10
REMEMBERED_FOR = timedelta(days=14)
TOLERATED = 2
# Besides those. An outage, or a tab closed a moment before, looks just like not turning up.
MISSED_STARTS_EXCUSED = 3
KEPT_OUT_FOR_EACH_MORE = timedelta(days=1)
TIME_TO_TURN_UP = timedelta(minutes=1)
TIME_TO_BEGIN = timedelta(days=1)
SUSPECT = (Ending.TIME, Ending.ABORTED)


def kept_out_until(user_ids: Collection[int], now: datetime) -> dict[int, datetime]:
    """By user id, for those of them who are kept out now."""
    suspect = _suspect_games(user_ids, now)
    ids = {game_id for theirs in suspect.values() for game_id in theirs}
    games = Game.objects.filter(pk__in=ids).read_whole() if ids else {}
    ends = {}
    for user_id, game_ids in suspect.items():
        times = _times_abandoned(user_id, [games[game_id] for game_id in game_ids])
        if len(times) > TOLERATED:
            ends[user_id] = max(times) + (len(times) - TOLERATED) * KEPT_OUT_FOR_EACH_MORE
    return {user_id: end for user_id, end in ends.items() if end > now}


def _times_abandoned(user_id: int, games: list[Game]) -> list[datetime]:
    missed_starts: list[datetime] = []
    others: list[datetime] = []
    for game in games:
        if game.finished_at and (side := abandoned_by(game)) and side.spokesperson_id == user_id:
            never_came = side.is_awaited and not side.last_acted_at
            (missed_starts if never_came else others).append(game.finished_at)
    return others + sorted(missed_starts)[MISSED_STARTS_EXCUSED:]


def abandoned_by(game: Game) -> Side | None:
    """Nobody, if both sides went missing: then neither was let down, and we may have been away."""
    outcome = game.outcome
    if not (outcome and outcome.ending in SUSPECT):
        return None
    if outcome == ABORTED:
        missing = _to_blame_for_calling_off(game)
    elif outcome.is_abort:
        missing = [game.sides[seat] for seat in game.owed(game.position())]
    else:
        missing = [side for side in game.sides if outcome.fate_of(side.place) == Fate.LOST]
    if len(missing) != 1:
        return None
    (side,) = missing
    # They had come, and were asked to come again after an outage or the other side's lateness.
    return None if side.is_awaited and side.last_acted_at and outcome != ABORTED else side


def _to_blame_for_calling_off(game: Game) -> list[Side]:
    assert game.result
    at = game.result.reached_at
    caller = next((side for side in game.sides if side.last_acted_at == at), None)
    if not caller:  # An account was erased.
        return []
    other, waited = caller.opponent, at - game.started_at
    if other.is_awaited and waited >= TIME_TO_TURN_UP:
        return [] if other.last_acted_at or caller.is_awaited else [other]
    if not other.last_acted_at and waited >= TIME_TO_BEGIN:
        return []
    return [caller]


def _suspect_games(user_ids: Collection[int], now: datetime) -> dict[int, list[str]]:
    """One query, which clears nearly everyone."""
    seats = Member.objects.filter(
        user__in=user_ids, game__origin=OpenGame.ORIGIN, game__finished_at__gt=now - REMEMBERED_FOR
    ).order_by("-game__finished_at")
    played = defaultdict(list)
    for user_id, game_id, ending in seats.values_list("user", "game", "game__result__ending"):
        played[user_id].append((game_id, ending))
    suspect = {
        user_id: [game_id for game_id, ending in games[:GAMES_LOOKED_AT] if ending in SUSPECT]
        for user_id, games in played.items()
    }
    return {user_id: games for user_id, games in suspect.items() if len(games) > TOLERATED}
