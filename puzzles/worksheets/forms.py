from django import forms
from django.utils.translation import gettext_lazy as _

from games.picker import variant_field
from games.solver.puzzles import LEVELS
from puzzles.kinds import Kind
from puzzles.supply import LAST_NUMBER
from puzzles.worksheets.sets import MOST_COPIES, PER_SHEET, RISING, VERSIONS


def _tiles() -> forms.RadioSelect:
    return forms.RadioSelect({"class": "tiles"})


class SheetsForm(forms.Form):
    kind = forms.TypedChoiceField(
        label=_("Kind of puzzle"), choices=Kind, coerce=Kind, initial=Kind.CRACK, widget=_tiles()
    )
    variant = variant_field()
    level = forms.TypedChoiceField(
        label=_("Level"),
        choices=[*((level, level) for level in LEVELS), (RISING, _("From 1 up to 3"))],
        coerce=int,
        initial=1,
        help_text=_("Counting practice has no levels."),
        widget=_tiles(),
    )
    per_sheet = forms.TypedChoiceField(
        label=_("Puzzles on each sheet"),
        choices=[(count, count) for count in PER_SHEET],
        coerce=int,
        initial=4,
        help_text=_("Two or four leave room for a grid to think on. Counting gets 6, 12 or 18."),
        widget=_tiles(),
    )
    copies = forms.IntegerField(
        label=_("How many sheets"), min_value=1, max_value=MOST_COPIES, initial=4
    )
    versions = forms.IntegerField(
        label=_("How many of them are different"),
        min_value=1,
        max_value=len(VERSIONS),
        initial=4,
        help_text=_("Up to six. Hand them out in order, and neighbours get different puzzles."),
    )
    number = forms.IntegerField(
        label=_("Set number"),
        min_value=1,
        max_value=LAST_NUMBER,
        help_text=_("Printed on each sheet. The same choices and number give the same puzzles."),
    )
