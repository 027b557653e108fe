"""Reaching, holding and superseding a result."""

from datetime import datetime

from games import hooks, rules
from games.models import Game, Result
from games.services import clocks, notices


def conclude(game: Game, outcome: rules.Outcome, now: datetime) -> None:
    """End play with this outcome, which is final unless an upper app holds it."""
    _close_clocks(game, now)
    if any(hold(game, outcome, now) for hold in hooks.hold_result):
        game.held_result = _record(game, outcome, now)
        game.save(update_fields=["held_result"])
    else:
        _make_final(game, _record(game, outcome, now), now)


def declare(game: Game, outcome: rules.Outcome, now: datetime) -> None:
    """Make this outcome final at once, in place of play, a held result or an earlier final one."""
    _close_clocks(game, now)
    _make_final(game, _record(game, outcome, now), now)


def release_held_result(game: Game, now: datetime) -> None:
    if game.held_result:
        _close_clocks(game, now)
        _make_final(game, game.held_result, now)


def _record(game: Game, outcome: rules.Outcome, now: datetime) -> Result:
    return Result.objects.create(
        game=game, verdict=outcome.verdict, ending=outcome.ending, reached_at=now
    )


def _close_clocks(game: Game, now: datetime) -> None:
    for side in game.sides:
        clocks.restart(side, None, now)
        side.version += 1
        side.save(update_fields=[*clocks.CLOCK_FIELDS, "version"])


def _make_final(game: Game, result: Result, now: datetime) -> None:
    if not game.is_over:
        game.finished_at = now
        notices.tell_result(game, now)
    game.result, game.held_result = result, None
    game.stopped_at, game.stopped_for = None, []
    game.save(update_fields=["result", "held_result", "finished_at", "stopped_at", "stopped_for"])
    for listener in hooks.result_is_final:
        listener(game, now)
