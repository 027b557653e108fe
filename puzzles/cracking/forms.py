from typing import Any

from django import forms

from games.rules import NotACode
from games.solver.puzzles import Puzzle
from games.wording.codes import explain_flaw
from puzzles.scratch_pad import PadForm

MOST_HINTS = 99


class PuzzleForm(PadForm):
    """One press on a puzzle: an answer, a mark, or a request for the hint with that number.

    Any code is a valid answer, right or wrong. A second press asks for the same hint again.
    """

    answer = forms.CharField(required=False, max_length=40)
    hint = forms.IntegerField(required=False, min_value=1, max_value=MOST_HINTS)

    def __init__(self, puzzle: Puzzle, *args: Any, **kwargs: Any) -> None:
        super().__init__(puzzle.space, *args, **kwargs)
        self.puzzle = puzzle

    def clean_answer(self) -> str:
        if "hint" in self.data or "mark" in self.data:  # What is in the box is only a draft.
            return ""
        try:
            return self.puzzle.space.read(self.cleaned_data["answer"])
        except NotACode as error:
            raise forms.ValidationError(explain_flaw(error, self.puzzle.space)) from None

    @property
    def answer_given(self) -> str:
        """The code that was sent as the answer, or nothing."""
        return self.cleaned_data["answer"] if self.is_valid() else ""

    @property
    def hint_asked(self) -> int:
        """From 1 and never past the last hint, or 0."""
        asked = self.cleaned_data["hint"] if self.is_valid() else None
        return min(asked, len(self.puzzle.hints)) if asked else 0
