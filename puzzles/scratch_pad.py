"""The game's pad beside a puzzle. Its marks travel with the form, and are stored nowhere."""

from typing import Any

from django import forms

from games.rules import CodeSpace
from games.rules.pad import cells_of


class PadForm(forms.Form):
    """`marks` are those made so far. Without a script, a tap sends the form with a new `mark`."""

    marks = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    mark = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, space: CodeSpace, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.space = space

    @property
    def pad(self) -> dict[str, str]:
        """A cell's last mark stands. Anything that is no mark is dropped."""
        sent = [*(self["marks"].value() or ()), *(self["mark"].value() or ())]
        latest = dict(each.partition(":")[::2] for each in sent)
        cells = cells_of(self.space.alphabet, self.space.length)
        return {
            key: mark
            for key, mark in latest.items()
            if mark and key in cells and mark in cells[key].marks
        }
