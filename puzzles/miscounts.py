"""The puzzle "one of these clues is wrong", on a page."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from games.solver.puzzles import MiscountPuzzle
from puzzles.clue_lines import ClueLine, clue_lines
from puzzles.scratch_pad import PadForm
from puzzles.wording import miscounts as wording
from puzzles.wording.hints import Explanation


class MiscountForm(PadForm):
    """One press: the number of the clue to blame, or of the hint to show."""

    def __init__(self, puzzle: MiscountPuzzle, *args: Any, **kwargs: Any) -> None:
        super().__init__(puzzle.space, *args, **kwargs)
        self.puzzle = puzzle
        self.fields["blame"] = forms.IntegerField(
            required=False, min_value=1, max_value=len(puzzle.clues)
        )
        self.fields["hint"] = forms.IntegerField(required=False, min_value=1)

    def number(self, name: str) -> int:
        return (self.cleaned_data[name] or 0) if self.is_valid() else 0


@dataclass(frozen=True)
class MiscountPart:
    form: MiscountForm
    hints_before: int
    method: str = "get"

    @property
    def puzzle(self) -> MiscountPuzzle:
        return self.form.puzzle

    @property
    def instruction(self) -> str:
        return wording.instruction(self.puzzle)

    @property
    def blamed(self) -> int:
        return self.form.number("blame")

    @property
    def blamed_guess(self) -> str:
        return self.puzzle.clues[self.blamed - 1][0]

    @property
    def is_solved(self) -> bool:
        return self.blamed == self.puzzle.wrong

    @property
    def verdict(self) -> str:
        return wording.explain_blame(self.puzzle, self.blamed)

    @property
    def hints(self) -> list[Explanation]:
        return self._all_hints[: max(self.hints_before, self.form.number("hint"))]

    @property
    def next_hint(self) -> int | None:
        return len(self.hints) + 1 if len(self.hints) < len(self._all_hints) else None

    @property
    def lines(self) -> list[ClueLine]:
        if self.is_solved:
            return clue_lines(self.puzzle.clues, at_fault=self.blamed)
        in_use = self.hints[-1].clues if self.hints and not self.blamed else ()
        return clue_lines(self.puzzle.clues, in_use=in_use)

    @cached_property
    def _all_hints(self) -> list[Explanation]:
        return wording.hints(self.puzzle)
