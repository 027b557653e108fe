"""Taking play back to an earlier count, as a ruling orders."""

from collections.abc import Collection, Mapping
from datetime import datetime

from games import rules
from games.models import Game, Turn
from games.services import clocks, readiness
from games.services.progress import carry_on


def rewind(
    game: Game, *, corrections: Mapping[Turn, rules.Clue], strikes: Collection[Turn], now: datetime
) -> None:
    """Correct and strike these turns, which are from `game.turns`, and let play go on."""
    for turn, clue in corrections.items():
        turn.corrected_bulls, turn.corrected_cows = clue
        turn.save(update_fields=["corrected_bulls", "corrected_cows"])
    for turn in strikes:
        turn.struck_at = now
        turn.save(update_fields=["struck_at"])
    _count_what_is_uncounted(game)
    if game.held_result:
        readiness.ask_again_after(game, now - game.held_result.reached_at, now)
    game.held_result = None
    game.save(update_fields=["held_result"])
    for seat in {turn.seat for turn in corrections}:
        side = game.sides[seat]
        # A guess typed before the correction must not go through after it.
        side.next_turn_number += 1
        clocks.restart(side, None, now)
        side.save(update_fields=[*clocks.CLOCK_FIELDS, "next_turn_number"])
    carry_on(game, now)


def _count_what_is_uncounted(game: Game) -> None:
    for turn in game.turns:
        if turn.awaits_count:
            turn.bulls, turn.cows = rules.score(game.sides[turn.seat].opponent.secret, turn.guess)
            turn.save(update_fields=["bulls", "cows"])
