from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.rules import CodeSpace, NotACode
from games.services.starting import pick_secret
from games.wording.codes import explain_flaw


def either(
    label: StrOrPromise, no: StrOrPromise, yes: StrOrPromise, help_text: StrOrPromise = ""
) -> forms.Field:
    """Two named choices read better than a tick box, whose unticked meaning goes unsaid."""
    return forms.TypedChoiceField(
        label=label,
        choices=[(False, no), (True, yes)],
        coerce=lambda value: value == "True",
        empty_value=False,  # type: ignore[arg-type]  # The stubs allow only text.
        required=False,
        widget=forms.RadioSelect,
        help_text=help_text,
    )


def secret_field() -> forms.CharField:
    return forms.CharField(
        label=_("Your secret"),
        required=False,
        help_text=_("Leave the box empty and we pick one."),
        max_length=40,
        # Browsers remember what is typed in a form, and would offer it to the next person.
        widget=forms.TextInput(
            attrs={
                "class": "code",
                "autocomplete": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
            }
        ),
    )


def read_secret(form: forms.Form, space: CodeSpace) -> str:
    """The secret from a form's `secret_field`. Its `pick` button, or an empty box, picks one."""
    typed = form.cleaned_data.get("secret", "")
    if "pick" in form.data or not typed:
        return pick_secret(space)
    try:
        return space.read(typed)
    except NotACode as error:
        form.add_error("secret", explain_flaw(error, space))
        return ""


class DaysForm(forms.Form):
    first_day = forms.DateField(
        label=_("First day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    last_day = forms.DateField(
        label=_("Last day"),
        required=False,
        help_text=_("Leave this empty for a single day."),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )

    def clean_last_day(self) -> date | None:
        return self.cleaned_data["last_day"] or self.cleaned_data.get("first_day")


class AwayForm(DaysForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["first_day"].label = _("First day away")
        self.fields["last_day"].label = _("Last day away")
