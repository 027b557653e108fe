"""Finding wrong clues and planning their repair. A turn is named by its index in the position."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from games.rules import Clue, Ending, Fate, Outcome, Position, Seat


@dataclass(frozen=True)
class Setback:
    """What the standard ruling does to one wronged side's sheet."""

    seat: Seat
    round: int  # Of the first wrong clue: the last turn that still stands.
    corrections: Mapping[int, Clue]
    struck: tuple[int, ...]


def miscounts(position: Position) -> dict[int, Clue]:
    """The true clue of each turn whose guesser holds a wrong one."""
    return {
        index: true
        for index, turn in enumerate(position.turns)
        if turn.clue and (true := position.true_clue(turn)) and turn.clue != true
    }


def standard_ruling(position: Position, dismissed: Collection[int] = ()) -> list[Setback]:
    """Empty if nobody is wronged.

    A dismissed clue wrongs nobody. But once a side is wronged by another, all of its clues are
    put right, or it would play on from a sheet that still fits no code.
    """
    wrong = miscounts(position)
    setbacks = []
    for seat in Seat:
        sheet = _sheet(position, seat)
        corrections = {index: wrong[index] for index in sheet if index in wrong}
        if corrections.keys() - set(dismissed):
            standing = sheet.index(min(corrections)) + 1
            setbacks.append(Setback(seat, standing, corrections, tuple(sheet[standing:])))
    return setbacks


def final_check(position: Position, outcome: Outcome, dismissed: Collection[int] = ()) -> list[int]:
    """The wrong clues that hold this result: those that a side which is not winning acted on."""
    gave_up = outcome.ending in (Ending.RESIGNED, Ending.TIME)
    return [
        index
        for index in miscounts(position)
        if index not in dismissed
        and outcome.fate_of(seat := position.turns[index].seat) in (Fate.LOST, Fate.DRAWN)
        and (gave_up or index != _sheet(position, seat)[-1])
    ]


def _sheet(position: Position, seat: Seat) -> list[int]:
    return [index for index, turn in enumerate(position.turns) if turn.seat == seat]
