from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.picker import variant_field
from games.rules import Variant
from puzzles.kinds import LEVEL_NAMES
from schools.forms import PupilsField
from schools.homework.games import LEVEL_NAMES as GAME_LEVELS
from schools.models import Homework, Pupil, SchoolClass
from schools.models.homework import LEVELS, MOST_PIECES

# A link can fill these in, as a lesson plan's does.
FROM_A_LINK = ("kind", "variant", "level", "count")


class DueDateForm(forms.Form):
    due_on = forms.DateField(
        label=_("Due by the end of"),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


class MorePupilsForm(forms.Form):
    def __init__(self, homework: Homework, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["pupils"] = PupilsField(homework.school_class.pupils.all())


class HomeworkForm(DueDateForm):
    kind = forms.TypedChoiceField(
        label=_("What should they do?"),
        choices=Homework.Kind.choices,
        coerce=Homework.Kind,
        initial=Homework.Kind.CRACK.value,
        widget=forms.RadioSelect,
    )
    variant = variant_field()
    level = forms.TypedChoiceField(choices=[(n, n) for n in LEVELS], coerce=int, initial=1)
    count = forms.IntegerField(label=_("How many?"), min_value=1, max_value=MOST_PIECES, initial=3)

    def __init__(
        self, school_class: SchoolClass, data: QueryDict | None, *, link: QueryDict, due_on: date
    ) -> None:
        initial: dict[str, Any] = {
            name: link[name] for name in FROM_A_LINK if self._takes(name, link.get(name))
        }
        super().__init__(
            data, initial={"variant": Variant.THREE_DIGITS, "due_on": due_on} | initial
        )
        self.here = school_class.pupils.filter(archived_at=None).select_related("user")
        self.fields["pupils"] = PupilsField(self.here)
        self.ticked = (data or link).getlist("pupils")

    def _takes(self, name: str, value: str | None) -> bool:
        try:
            return bool(value and self.base_fields[name].clean(value))
        except forms.ValidationError:
            return False

    def levels(self) -> list[tuple[int, dict[str, StrOrPromise]]]:
        """What each level means for each kind. The page shows the ticked kind's."""
        names = [*LEVEL_NAMES.items(), (Homework.Kind.GAMES, GAME_LEVELS)]
        return [(n, {str(kind): levels[n] for kind, levels in names}) for n in LEVELS]

    def clean_pupils(self) -> list[Pupil] | None:
        """None for the whole class."""
        ticked = list(self.cleaned_data["pupils"])
        return None if len(ticked) == self.here.count() else ticked
