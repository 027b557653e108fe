from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from puzzles.sheets.reader.steps import read_sheet
from puzzles.sheets.sheet import MAX_SECRET, BadSecret, ScoreSheet, UnreadableSheet


class SheetForm(forms.Form):
    # No maxlength: a browser would cut a long paste short in silence. The reader refuses it aloud.
    sheet = forms.CharField(
        label=_("Score sheet"),
        help_text=_("One player's guesses and their clues, one turn on each line."),
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "off"}),
        error_messages={"required": _("Type or paste the guesses and their clues.")},
    )
    secret = forms.CharField(
        label=_("The secret, if you know it"),
        required=False,
        max_length=MAX_SECRET,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    leading_zero = forms.BooleanField(label=_("Codes may start with 0"), required=False)

    reading: ScoreSheet

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        try:
            self.reading = read_sheet(
                data["sheet"], secret=data["secret"], leading_zero=data["leading_zero"]
            )
        except UnreadableSheet as error:
            field = "secret" if isinstance(error, BadSecret) else "sheet"
            for problem in error.problems:
                self.add_error(field, str(problem))
        return data
