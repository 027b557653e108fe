"""What follows a result: a replay, the next game, and the match's summary."""

from datetime import datetime

from games.models import Game
from games.rules import ABORTED
from games.services.pages import refresh_pages
from leagues import hooks
from leagues.matches import replays
from leagues.matches.finding import lock_match
from leagues.matches.scoring import as_played, entries_of, score_of
from leagues.matches.starting import ORIGIN, start_next_game
from leagues.models import Match, MatchGame


def follow_result(game: Game, now: datetime) -> None:
    replays.call_off_needless_replay(game, now)
    if game.origin != ORIGIN:
        replays.replay_if_drawn(game, now)
        return
    latest = lock_match(MatchGame.objects.get(game=game).match_id)
    if not latest.match.closed_at:
        replays.replay_if_drawn(game, now)
    if latest.game_id != game.pk:
        # Its page shows the score.
        refresh_pages(*latest.game.sides)
    bring_up_to_date(latest, now)


def enter_replay(replay: Game, now: datetime) -> None:
    if replay.origin != ORIGIN or not replay.follows:
        return
    replayed = MatchGame.objects.get(game=replay.follows)
    before, after = replay.follows.sides[0], replay.sides[0]
    changed_seats = (before.team_name, before.players) != (after.team_name, after.players)
    MatchGame.objects.create(
        match_id=replayed.match_id,
        game=replay,
        number=replayed.number,
        swapped=replayed.swapped != changed_seats,
    )


def bring_up_to_date(latest: MatchGame, now: datetime) -> Match:
    """Given the entry from `lock_match`: begin the next game if one is due, and save the score."""
    match = latest.match
    entries = entries_of(match)
    was_aborted = as_played(entries[0]).outcome == ABORTED
    if was_aborted:
        match.closed_at = match.closed_at or now
    score = score_of(match, entries)
    if score.next_number:
        start_next_game(match, latest, now)
    match.first_won, match.second_won = score.points
    if score.is_over:
        match.state = Match.State.ABORTED if was_aborted else Match.State.FINISHED
        match.winner = None if score.leader is None else score.leader.value
        match.finished_at = match.finished_at or now
    else:
        match.state, match.winner, match.finished_at = Match.State.LIVE, None, None
    match.save()
    for listener in hooks.match_changed:
        listener(match, now)
    return match
