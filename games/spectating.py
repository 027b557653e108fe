"""The door for secrets of someone who only watches. It shows less than either player sees."""

from dataclasses import dataclass
from datetime import datetime

from games import rules
from games.countdowns import Countdown, countdown_of
from games.models import Game, Side, Turn


@dataclass(frozen=True)
class WatchedTurn:
    round: int
    guess: str  # Empty where it may not be shown.
    clue: rules.Clue | None
    lost: bool
    cracked: bool


@dataclass(frozen=True)
class WatchedSheet:
    """It names nobody, since what a side is called depends on who is watching what."""

    space: rules.CodeSpace
    rows: list[WatchedTurn]
    turns_struck: int
    owes: str
    clock: Countdown | None


def watched_sheets(game: Game, now: datetime) -> list[WatchedSheet]:
    """By seat."""
    if not game.can_be_watched:
        raise ValueError("A game at own pace cannot be watched until it ends.")
    return [_sheet(side, now) for side in game.sides]


def _sheet(side: Side, now: datetime) -> WatchedSheet:
    turns = [turn for turn in side.game.turns if turn.seat == side.seat]
    # A struck turn may have cracked the secret, so none is shown.
    standing = [turn for turn in turns if not turn.struck_at]
    return WatchedSheet(
        space=side.game.space,
        rows=[_row(side, turn, number) for number, turn in enumerate(standing, 1)],
        turns_struck=len(turns) - len(standing),
        owes=side.owes if side.game.is_running else "",
        clock=countdown_of(side, now),
    )


def _row(side: Side, turn: Turn, number: int) -> WatchedTurn:
    cracked = turn.guess == side.opponent.secret
    # A crack is the secret, and a lost turn passed no word list, so it could say anything.
    is_hidden = turn.lost or (cracked and not side.game.is_over)
    return WatchedTurn(number, "" if is_hidden else turn.guess, turn.clue, turn.lost, cracked)
