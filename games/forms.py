from dataclasses import asdict
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.models.options import OPTION_NAMES
from games.rules import CodeSpace, NotACode, Options, Variant
from games.services.starting import pick_secret
from games.wording.codes import explain_flaw

NO_CLOCK = "none"
IN_MINUTES = "min"  # Ends a choice of clock that is not a number of days.
MINUTE_CHOICES = [
    (f"1{IN_MINUTES}", _("1 minute")),
    (f"2{IN_MINUTES}", _("2 minutes")),
    (f"5{IN_MINUTES}", _("5 minutes")),
]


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


class OptionsForm(forms.Form):
    """The options agreed before play. One that is left out, or set to None, keeps its default."""

    default_options = Options()

    variant = forms.TypedChoiceField(
        label=_("Codes"),
        choices=[
            (Variant.THREE_PICTURES, _("Three pictures")),
            (Variant.FOUR_PICTURES, _("Four pictures")),
            (Variant.THREE_DIGITS, _("Three digits")),
            (Variant.CLASSIC, _("Classic: four digits")),
            (Variant.FIVE_DIGITS, _("Five digits")),
            (Variant.WORDS, _("Words: four letters")),
        ],
        coerce=Variant,
        required=False,
        widget=forms.RadioSelect,
    )
    leading_zero = either(
        _("A code that starts with 0"), _("Not allowed"), _("Allowed"), _("For games with digits.")
    )
    instant_win = either(
        _("Finish"),
        _("Equal turns"),
        _("Instant win"),
        _(
            "With equal turns, cracks in the same round draw. With instant win, the first mover "
            "wins about 65 games in 100 between equal players."
        ),
    )
    three_strikes = either(_("Length"), _("Open-ended"), _("Three Strikes: ten turns each"))
    repeat_loses_turn = either(
        _("A guess that repeats a digit, letter or picture"), _("Ask again"), _("Lose the turn")
    )
    replay_draws = either(_("Draws"), _("Stand"), _("Are replayed"))
    by_hand = either(_("Counting"), _("Automatic"), _("By hand, as on paper"))
    casual = either(
        _("After a miscount"),
        _("Replay from the last correct count"),
        _("Casual: the wronged side may have the whole game replayed"),
        _("For counting by hand."),
    )
    turn_days = forms.ChoiceField(
        label=_("Time per turn"),
        choices=[
            *MINUTE_CHOICES,
            (1, _("1 day")),
            (2, _("2 days")),
            (3, _("3 days")),
            (5, _("5 days")),
            (7, _("7 days")),
            (14, _("14 days")),
            (NO_CLOCK, _("No clock")),
        ],
        help_text=_("Choose minutes only if both sides can play at the same time."),
        required=False,
    )

    def __init__(self, *args: Any, options: Options | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        shown = options or self.default_options
        clock = f"{shown.turn_minutes}{IN_MINUTES}" if shown.turn_minutes else shown.turn_days
        self.initial = asdict(shown) | {"turn_days": clock or NO_CLOCK} | dict(self.initial)

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTION_NAMES if name in self.fields]

    def chosen_options(self) -> Options:
        chosen = asdict(self.default_options)
        for name in OPTION_NAMES:
            if name in self.cleaned_data and self[name].data:
                chosen[name] = self.cleaned_data[name]
        if isinstance(clock := chosen["turn_days"], str):
            minutes, is_in_minutes, _rest = clock.partition(IN_MINUTES)
            chosen["turn_days"] = int(clock) if clock.isdigit() else None
            chosen["turn_minutes"] = int(minutes) if is_in_minutes else None
        chosen["leading_zero"] &= CodeSpace(chosen["variant"]).is_digits
        chosen["casual"] &= chosen["by_hand"]
        return Options(**chosen)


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
