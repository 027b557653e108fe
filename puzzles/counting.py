"""Counting practice on a page."""

from dataclasses import dataclass
from typing import Any

from django import forms

from games.rules import Clue
from games.solver.puzzles import CountQuestion
from puzzles.wording.feedback import explain_count


class CountForm(forms.Form):
    def __init__(self, question: CountQuestion, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.question = question
        choices = [(count, count) for count in range(question.space.length + 1)]
        for name in Clue._fields:
            self.fields[name] = forms.TypedChoiceField(
                choices=choices, coerce=int, widget=forms.RadioSelect
            )


@dataclass(frozen=True)
class CountPart:
    form: CountForm
    run_before: int = 0  # Right answers in a row, until this question.
    method: str = "get"

    @property
    def question(self) -> CountQuestion:
        return self.form.question

    @property
    def given(self) -> Clue | None:
        return Clue(**self.form.cleaned_data) if self.form.is_valid() else None

    @property
    def is_right(self) -> bool:
        return self.given == self.question.clue

    @property
    def run(self) -> int:
        return self.run_before + 1 if self.is_right else 0

    @property
    def explanation(self) -> str:
        return explain_count(self.question.secret, self.question.guess, self.question.space)
