"""Somewhere to think: tick boxes that travel with a puzzle's form, and are stored nowhere."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django import forms

from games.rules import Clue, CodeSpace


class ScratchField(forms.Field):
    """Takes anything, because a mark is only ever looked up."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)


@dataclass(frozen=True)
class Box:
    value: str
    is_ticked: bool


@dataclass(frozen=True)
class Column:
    symbol: str
    ruled_out: Box
    ruled_in: Box
    places: list[Box]  # Ticked when crossed out.


def symbols_to_think_about(space: CodeSpace, clues: Iterable[tuple[str, Clue]]) -> list[str]:
    """A word's letters are all among its clues, so the rest of the alphabet is left out."""
    if space.is_words:
        return sorted({letter for guess, _clue in clues for letter in guess})
    return list(space.alphabet)


def columns(
    space: CodeSpace, clues: Iterable[tuple[str, Clue]], ticked: Collection[str]
) -> list[Column]:
    def box(symbol: str, mark: object) -> Box:
        return Box(value := f"{symbol}-{mark}", value in ticked)

    places = range(1, space.length + 1)
    return [
        Column(symbol, box(symbol, "out"), box(symbol, "in"), [box(symbol, n) for n in places])
        for symbol in symbols_to_think_about(space, clues)
    ]
