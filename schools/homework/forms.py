from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.picker import variant_field
from games.rules import Variant
from schools.forms import PupilsField
from schools.models import Homework, Pupil, SchoolClass
from schools.models.homework import MOST_PIECES

LEVELS = {
    1: _("Level 1: ruling out and counting, or an easy computer"),
    2: _("Level 2: comparing two clues, or a medium computer"),
    3: _("Level 3: asking “what if?”, or a computer that never slips"),
}
# A link can fill these in, as a lesson plan's does.
FROM_A_LINK = ("kind", "variant", "level", "count")


class DueDateForm(forms.Form):
    due_on = forms.DateField(
        label=_("Due by the end of"),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


class HomeworkForm(DueDateForm):
    kind = forms.TypedChoiceField(
        label=_("What should they do?"),
        choices=Homework.Kind.choices,
        coerce=Homework.Kind,
        initial=Homework.Kind.CRACK.value,
        widget=forms.RadioSelect,
    )
    variant = variant_field()
    level = forms.TypedChoiceField(
        label=_("How hard?"), choices=LEVELS, coerce=int, initial=1, widget=forms.RadioSelect
    )
    count = forms.IntegerField(label=_("How many?"), min_value=1, max_value=MOST_PIECES, initial=3)

    def __init__(
        self, school_class: SchoolClass, data: QueryDict | None, *, link: QueryDict, due_on: date
    ) -> None:
        initial: dict[str, Any] = {name: link[name] for name in FROM_A_LINK if name in link}
        super().__init__(
            data, initial={"variant": Variant.THREE_DIGITS, "due_on": due_on} | initial
        )
        self.here = school_class.pupils.filter(archived_at=None).select_related("user")
        self.fields["pupils"] = PupilsField(self.here)
        self.ticked = (data or link).getlist("pupils")

    def clean_pupils(self) -> list[Pupil] | None:
        """None for the whole class."""
        ticked = list(self.cleaned_data["pupils"])
        return None if len(ticked) == self.here.count() else ticked
