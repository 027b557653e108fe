import re

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from games.forms import DaysForm
from schools.forms import NameField
from schools.staff.forms import SchoolForm

# Well under the number of everyday words, so that a secret can always be picked.
MOST_BLOCKED_WORDS = 300


class SettingsForm(SchoolForm):
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Playing days"),
        help_text=_("Clocks stand still on the other days."),
        choices=WEEKDAYS.items(),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one day of the week to play on.")},
    )
    blocked_words = forms.CharField(
        label=_("Blocked words"),
        help_text=_("Four-letter words that your pupils cannot use in new word games."),
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
    )

    def clean_blocked_words(self) -> set[str]:
        words = re.findall(r"[^\s,;.]+", self.cleaned_data["blocked_words"].lower())
        for word in words:
            if not re.fullmatch("[a-z]{4}", word):
                text = _("“%(word)s” is not four letters from A to Z. Correct it or take it out.")
                raise forms.ValidationError(text, params={"word": word[:30]})
        if len(set(words)) > MOST_BLOCKED_WORDS:
            text = _("You can block up to %(n)s words. Take some out.")
            raise forms.ValidationError(text, params={"n": MOST_BLOCKED_WORDS})
        return set(words)


class HolidayForm(DaysForm):
    reason = NameField(label=_("Name, such as Half term"), required=False, max_length=60)
