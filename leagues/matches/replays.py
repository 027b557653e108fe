"""Replays, in a match or out of one."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q

from games.models import Game
from games.rules import Ending, Outcome, Verdict
from games.services import endings, lineup, notices
from games.services.starting import start_replay
from leagues.models import Team
from leagues.rules.match_score import Played, is_replayed, set_aside

VOID = Outcome(Verdict.NO_RESULT, Ending.VOID)
REPLAYED = Outcome(Verdict.NO_RESULT, Ending.REPLAYED)


def replay_if_drawn(game: Game, now: datetime) -> None:
    if not (game.replay_draws and game.result and game.result.outcome.verdict == Verdict.DRAW):
        return
    has_follower = Game.objects.filter(follows=game).exists()
    if not has_follower and is_replayed(game.result.outcome, _draws_before(game)):
        start_replay(game, now, swap_first_move=True)


def call_off_needless_replay(game: Game, now: datetime) -> None:
    """A ruling has found a winner for a game that was being replayed."""
    if not (game.result and game.result.ending == Ending.AWARDED):
        return
    if game.result.outcome.winner is None:
        return
    replays = Game.objects.filter(is_replay=True)
    replay = replays.filter(follows=game).first()
    while replay and replay.is_over:
        replay = replays.filter(follows=replay).first()
    if replay:
        endings.declare(replay, VOID, now)


def count_only_one(game: Game, now: datetime) -> None:
    """For a game that is in no match, with its replays and any game that it replays."""
    first_id = game.series_id
    series = Game.objects.filter(Q(pk=first_id) | Q(first_game=first_id)).select_related("result")
    after = {each.follows_id: each for each in series}
    chain = [after[None]]
    while chain[-1].pk in after:
        chain.append(after[chain[-1].pk])
    played = [Played(1, each.result.outcome if each.result else None) for each in chain]
    for each, outcome in zip(chain, set_aside(played, 1), strict=True):
        if each.is_over:
            endings.count_as(each, outcome, now)


def play_again(games: Sequence[Game], now: datetime) -> None:
    """Take back the results of these games of a match. They have shown their secrets."""
    for game in games:
        _follow_team_changes(start_replay(game, now), now)
    for game in games:
        endings.declare(Game.objects.get(pk=game.pk), REPLAYED, now)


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
            notices.tell_latecomer(newcomer, [side], now)
        if team.spokesperson and team.spokesperson in side.players:
            lineup.name_spokesperson(side, team.spokesperson)


def _draws_before(game: Game) -> int:
    """A replay that a ruling ordered does not use up one of the three."""
    draws = 0
    while game.is_replay and game.follows:
        game = game.follows
        draws += bool(game.result and game.result.ending != Ending.REPLAYED)
    return draws
