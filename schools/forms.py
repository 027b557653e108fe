"""Fields that the school's forms share."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from schools.models import Pupil
from schools.rosters.cells import clean
from schools.rosters.roster import MAX_CLASS


class NameField(forms.CharField):
    """Tidied as a class list's cells are, so that typed and imported names match."""

    def to_python(self, value: Any) -> str:
        return clean(super().to_python(value) or "")


def class_field(label: StrOrPromise, **options: Any) -> NameField:
    """Suggests the classes in `schools/parts/class_names.html`, and takes a new one too."""
    widget = forms.TextInput({"list": "class-names", "autocomplete": "off"})
    return NameField(label=label, max_length=MAX_CLASS, widget=widget, **options)


class PupilsField(forms.ModelMultipleChoiceField[Pupil]):
    default_error_messages = {
        "required": _("Tick at least one pupil."),
        "invalid_choice": _("The class has changed since this page was opened. Tick them again."),
    }

    def clean(self, value: Any) -> Any:
        # A number too big to be an id would overflow SQLite's query.
        if not all(re.fullmatch("[0-9]{1,18}", str(each)) for each in value or ()):
            raise forms.ValidationError(self.error_messages["invalid_choice"])
        return super().clean(value)


class IdsField(forms.Field):
    """Ids from a page's boxes or buttons, which the service checks under its lock.

    It cleans to a dict. With `pairs`, "7-3" gives 7 the value 3.
    """

    widget = forms.MultipleHiddenInput

    def __init__(self, *, pairs: bool = False) -> None:
        super().__init__(required=False)
        self.pattern = "[0-9]{1,18}-[0-9]{1,18}" if pairs else "[0-9]{1,18}"

    def to_python(self, value: Any) -> dict[int, int]:
        if not all(re.fullmatch(self.pattern, each) for each in value or ()):
            raise forms.ValidationError(_("That is not one of the choices. Reload the page."))
        parts = (each.partition("-") for each in value or ())
        return {int(first): int(second or 0) for first, _dash, second in parts}
