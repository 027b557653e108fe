"""What follows a result: a replay, the next game, and the match's summary."""

from datetime import datetime

from games.models import Game
from games.rules import Ending, Outcome, Seat, Verdict
from games.services import endings, progress
from games.services.pages import refresh_pages
from leagues import hooks
from leagues.matches import replays
from leagues.matches.counting import announcing
from leagues.matches.scoring import as_played, entries_of, score_of
from leagues.matches.starting import ORIGIN, start_next_game
from leagues.models import Match, MatchGame
from leagues.rules.match_score import NOT_NEEDED, forfeiting_before, is_queued


def follow_result(game: Game, now: datetime) -> None:
    replays.call_off_needless_replay(game, now)
    if game.origin != ORIGIN:
        replays.replay_if_drawn(game, now)
        replays.count_only_one(game, now)
        return
    match = Match.objects.get(entries__game=game)
    if not match.closed_at:
        replays.replay_if_drawn(game, now)
    bring_up_to_date(match, now, told=game)


def follow_early_finish(game: Game, now: datetime) -> None:
    if game.origin == ORIGIN:
        bring_up_to_date(Match.objects.get(entries__game=game), now, in_private=True)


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


def bring_up_to_date(
    match: Match, now: datetime, told: Game | None = None, *, in_private: bool = False
) -> None:
    """Under the match's lock: begin the next game if one is due, and save the score.

    `in_private` is for a side that has moved on at its own pace, which nobody else may time.
    """
    entries = entries_of(match)
    if match.own_pace and _follow_forfeits(match, entries, now):
        return  # That gave a game a result, which has been through here since.
    first = entries[0].game.result
    was_aborted = first is not None and first.outcome.is_abort
    if was_aborted:
        match.closed_at = match.closed_at or now
    score = score_of(match, entries)
    for entry in entries:
        if entry.number > score.length and not entry.game.is_over:
            # A ruling has found a winner without this extra game. Ending it comes through here.
            endings.declare(entry.game, NOT_NEEDED, now)
            return
    with announcing(match.pk, now=now, told=told):
        if score.next_number:
            start_next_game(match, max(reversed(entries), key=lambda entry: entry.number), now)
        if match.own_pace:
            _queue_sides(entries_of(match), now)
            if score.next_number:
                refresh_pages(*match.entries.latest("pk").game.sides)
        match.first_won, match.second_won = score.points
        match.extra_games_needed = score.length - match.game_count
        if score.is_over:
            match.state = Match.State.ABORTED if was_aborted else Match.State.FINISHED
            match.winner = None if score.leader is None else score.leader.value
            match.finished_at = match.finished_at or now
        else:
            match.state, match.winner, match.finished_at = Match.State.LIVE, None, None
        match.save()
        for listener in hooks.match_changed:
            listener(match, now, in_private)


def _follow_forfeits(match: Match, entries: list[MatchGame], now: datetime) -> bool:
    """End one game that the faster side has begun and the other has given up, or give one back."""
    games = [as_played(entry) for entry in entries]
    for entry, played in zip(entries, games, strict=True):
        losers = [entry.seat_of(party) for party in forfeiting_before(games, entry.number)]
        if losers and not played.outcome:
            verdict = Verdict.BOTH_LOSE if len(losers) > 1 else Verdict.win_for(losers[0].other)
            endings.declare(entry.game, Outcome(verdict, Ending.FORFEITED), now)
            return True
    if match.closed_at:
        return False
    given_back = [
        entry.game
        for entry, played in zip(entries, games, strict=True)
        if played.ending == Ending.FORFEITED
        and not forfeiting_before(games, entry.number)
        and not hasattr(entry.game, "follower")
    ]
    replays.play_again(given_back, now)
    return bool(given_back)


def _queue_sides(entries: list[MatchGame], now: datetime) -> None:
    games = [as_played(entry) for entry in entries]
    for entry, played in zip(entries, games, strict=True):
        for party in () if played.outcome else Seat:
            side = entry.game.sides[entry.seat_of(party)]
            progress.queue(side, is_queued(games, played, party), now)
