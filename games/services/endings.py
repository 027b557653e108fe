"""Reaching, holding and superseding a result."""

from datetime import datetime

from games import hooks, rules
from games.models import Game, Result
from games.services import clocks, notices
from games.services.pages import refresh_pages


def conclude(game: Game, outcome: rules.Outcome, now: datetime) -> None:
    """End play with this outcome, which is final unless an upper app holds it."""
    _close_clocks(game, now)
    if any(hold(game, outcome, now) for hold in hooks.hold_result):
        game.held_result = _record(game, outcome, now)
        game.save(update_fields=["held_result"])
        refresh_pages(*game.sides)
    else:
        _make_final(game, _record(game, outcome, now), now)


def declare(game: Game, outcome: rules.Outcome, now: datetime, *, retell: bool = True) -> None:
    """Make this outcome final at once, in place of play, a held result or an earlier final one.

    Pass `retell=False` when other mail tells of the change.
    """
    _close_clocks(game, now)
    _make_final(game, _record(game, outcome, now), now, retell=retell)


def count_as(game: Game, outcome: rules.Outcome | None, now: datetime) -> None:
    """Put this in the place of a finished game's own result or, with None, let that count again."""
    before, columns = game.outcome, tuple(outcome or ("", ""))
    if columns == (game.counts_as_verdict, game.counts_as_ending):
        return
    game.counts_as_verdict, game.counts_as_ending = columns
    game.save(update_fields=["counts_as_verdict", "counts_as_ending"])
    if game.times_told and game.outcome != before:
        refresh_pages(*game.sides)
        notices.tell_result(game, now)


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
        side.save(update_fields=clocks.CLOCK_FIELDS)


def _make_final(game: Game, result: Result, now: datetime, *, retell: bool = True) -> None:
    before, times_told = game.outcome, game.times_told
    game.finished_at = game.finished_at or now
    game.result, game.held_result = result, None
    game.stopped_at, game.stopped_for = None, []
    game.save(update_fields=["result", "held_result", "finished_at", "stopped_at", "stopped_for"])
    refresh_pages(*game.sides)
    for listener in hooks.result_is_final:
        listener(game, now)
    # Told last, because a listener may have said what the game counts as.
    game.refresh_from_db(fields=["counts_as_verdict", "counts_as_ending", "times_told"])
    if game.times_told == times_told and (not times_told or (retell and game.outcome != before)):
        notices.tell_result(game, now)
