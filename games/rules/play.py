"""Whose move it is, and what a move does."""

from dataclasses import replace
from enum import StrEnum, auto

from games.rules.codes import Flaw, NotACode
from games.rules.position import Position, Seat, Turn
from games.rules.scoring import Clue, is_possible


class Action(StrEnum):
    READY = auto()  # To come to the board, so that a clock of minutes can start.
    SECRET = auto()
    COUNT = auto()
    GUESS = auto()


class OutOfTurn(ValueError):
    """The side does not owe this action."""


class ImpossibleClue(ValueError):
    """No pair of codes gives this clue."""


class NotACrack(ValueError):
    """All bulls were offered for a guess that is not the secret."""


def owed(position: Position) -> dict[Seat, Action]:
    """What each side must do now. Nothing is owed once the board has a result."""
    if not (all(position.secrets) or position.is_solo):
        return {seat: Action.SECRET for seat in Seat if not position.secrets[seat]}
    for turn in position.turns:
        if turn.awaits_count:
            return {turn.seat.other: Action.COUNT}
    playing = [seat for seat in Seat if position.turns_left(seat)]
    if len(playing) > 1 and not position.options.own_pace:
        playing = [min(playing, key=lambda seat: (len(position.turns_of(seat)), seat))]
    return dict.fromkeys(playing, Action.GUESS)


def take_turn(position: Position, seat: Seat, typed: str) -> Turn:
    """The turn that this guess makes. Raises `NotACode` when it should be asked for again."""
    if owed(position).get(seat) != Action.GUESS:
        raise OutOfTurn
    try:
        turn = Turn(seat, position.space.read(typed))
    except NotACode as error:
        if error.flaw == Flaw.REPEATED_SYMBOL and position.options.repeat_loses_turn:
            return Turn(seat, error.text, lost=True)
        raise
    # A side that has cracked the secret has no turns left, so the server counts cracks too.
    if position.options.by_hand and position.after(turn).turns_left(seat):
        return turn
    return replace(turn, clue=position.true_clue(turn))


def check_count(position: Position, seat: Seat, clue: Clue) -> None:
    """Refuse only what cannot be so. Refusing a mere miscount would do the counting."""
    if owed(position).get(seat) != Action.COUNT:
        raise OutOfTurn
    if not is_possible(clue, position.space):
        raise ImpossibleClue
    if clue.bulls == position.space.length:
        raise NotACrack
