"""The picker: a named way to play, a kind of code, and every other rule under "Custom".

A way only fills in the clock and the counting where "Custom" leaves them to it. So a rule that is
sent always counts, whichever way is sent with it, and with none. A clock from last time comes back
as a way of its own, and never as a custom rule, which would overrule the way that is picked next.

A page draws it with `{% include "parts/picker.html" %}`.
"""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.forms import either
from games.models.options import OPTION_NAMES
from games.rules import CodeSpace, Options, Variant

NO_CLOCK = "none"
IN_MINUTES = "min"  # Ends a choice of clock that is not a number of days.
MINUTE_CLOCKS = {
    f"1{IN_MINUTES}": _("1 minute"),
    f"2{IN_MINUTES}": _("2 minutes"),
    f"5{IN_MINUTES}": _("5 minutes"),
}
CLOCKS = MINUTE_CLOCKS | {
    "1": _("1 day"),
    "2": _("2 days"),
    "3": _("3 days"),
    "5": _("5 days"),
    "7": _("7 days"),
    "14": _("14 days"),
    NO_CLOCK: _("No clock"),
}
AS_THE_WAY = "way"
AS_THE_WAY_CHOICE = (AS_THE_WAY, _("As in the way to play"))
KINDS_OF_CODE = {
    Variant.THREE_PICTURES: _("Three pictures"),
    Variant.FOUR_PICTURES: _("Four pictures"),
    Variant.THREE_DIGITS: _("Three digits"),
    Variant.CLASSIC: _("Classic: four digits"),
    Variant.FIVE_DIGITS: _("Five digits"),
    Variant.WORDS: _("Words: four letters"),
}
WAY_NAMES = {
    "untimed": _("Take your time"),
    "days": _("Over days"),
    "now": _("Right now"),
    "paper": _("As on paper"),
}


@dataclass(frozen=True)
class Way:
    key: str
    clock: str
    by_hand: bool = False

    @property
    def name(self) -> StrOrPromise:
        return WAY_NAMES.get(self.key, _("As before"))

    @property
    def clock_in_words(self) -> str:
        if self.clock == NO_CLOCK:
            return gettext("No clock.")
        return gettext("%(time)s a turn.") % {"time": CLOCKS[self.clock]}


OVER_DAYS = Way("days", "3")
RIGHT_NOW = Way("now", f"2{IN_MINUTES}")
ON_PAPER = Way("paper", "3", by_hand=True)
UNTIMED = Way("untimed", NO_CLOCK)
UNTIMED_ON_PAPER = Way("paper", NO_CLOCK, by_hand=True)
AS_BEFORE = (
    *(Way(f"before-{clock}", clock) for clock in CLOCKS),
    *(Way(f"before-{clock}-by-hand", clock, by_hand=True) for clock in CLOCKS),
)


def variant_field(variants: Iterable[Variant] = KINDS_OF_CODE) -> forms.Field:
    """The kind of code, for any form. Draw it with `as_field_group`. Left out, it is classic."""
    return forms.TypedChoiceField(
        label=_("Kind of code"),
        choices=[(variant.value, KINDS_OF_CODE[variant]) for variant in variants],
        coerce=Variant,
        initial=Variant.CLASSIC.value,
        empty_value=Variant.CLASSIC,
        required=False,
        widget=forms.RadioSelect({"class": "tiles"}),
    )


def clock_field(clocks: Iterable[str] = CLOCKS, *, help_text: StrOrPromise) -> forms.Field:
    return forms.ChoiceField(
        label=_("Time per turn"),
        choices=[AS_THE_WAY_CHOICE, *((clock, CLOCKS[clock]) for clock in clocks)],
        help_text=help_text,
        required=False,
    )


class OptionsForm(forms.Form):
    """The options agreed before play. One that is left out keeps its default.

    `options` is what the form first shows, such as the person's last choice. Each custom rule's
    first choice is its usual one: any other stays in view while "Custom" is folded.
    """

    default_options = Options()
    ways: tuple[Way, ...] = (OVER_DAYS, RIGHT_NOW, ON_PAPER)
    custom_rules: tuple[str, ...] = (
        "turn_days",
        "by_hand",
        "casual",
        "three_strikes",
        "instant_win",
        "leading_zero",
        "repeat_loses_turn",
        "replay_draws",
    )

    way = forms.ChoiceField(label=_("Way to play"), required=False)
    variant = variant_field()
    turn_days = clock_field(
        help_text=_("Choose minutes only if both sides can play at the same time.")
    )
    by_hand = forms.TypedChoiceField(
        label=_("Counting"),
        choices=[AS_THE_WAY_CHOICE, (False, _("Automatic")), (True, _("By hand"))],
        coerce=lambda value: value == "True",
        required=False,
        widget=forms.RadioSelect,
    )
    casual = either(
        _("After a miscount"),
        _("Replay from the last correct count"),
        _("Casual: the wronged side may have the whole game replayed"),
    )
    three_strikes = either(_("Length"), _("Open-ended"), _("Three Strikes: ten turns each"))
    instant_win = either(
        _("Finish"),
        _("Equal turns"),
        _("Instant win"),
        _(
            "With equal turns, cracks in the same round draw. With instant win, the first mover "
            "wins about 65 games in 100 between equal players."
        ),
    )
    leading_zero = either(_("A code that starts with 0"), _("Not allowed"), _("Allowed"))
    repeat_loses_turn = either(
        _("A guess that repeats a digit, letter or picture"), _("Ask again"), _("Lose the turn")
    )
    replay_draws = either(_("Draws"), _("Stand"), _("Are replayed"))

    def __init__(self, *args: Any, options: Options | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clocks = dict(self.fields["turn_days"].choices)  # type: ignore[attr-defined]
        self.all_ways = (*self.ways, *(way for way in AS_BEFORE if way.clock in clocks))
        self.fields["way"].choices = [(way.key, way.key) for way in self.all_ways]  # type: ignore[attr-defined]
        self.initial = self._showing(options or self.default_options) | dict(self.initial)

    def _showing(self, options: Options) -> dict[str, Any]:
        wanted = _clock_of(options), options.by_hand
        fitting = (way for way in self.all_ways if (way.clock, way.by_hand) == wanted)
        way = next(fitting, self.ways[0])
        return vars(options) | {"way": way.key, "turn_days": AS_THE_WAY, "by_hand": AS_THE_WAY}

    def chosen_options(self) -> Options:
        chosen = asdict(self.default_options)
        for way in self.all_ways:
            if way.key == self.cleaned_data.get("way"):
                chosen |= {"turn_days": way.clock, "by_hand": way.by_hand}
        for name in OPTION_NAMES:
            if name in self.cleaned_data and self[name].data not in (None, "", AS_THE_WAY):
                chosen[name] = self.cleaned_data[name]
        if isinstance(clock := chosen["turn_days"], str):
            minutes, is_in_minutes, _rest = clock.partition(IN_MINUTES)
            chosen["turn_days"] = int(clock) if clock.isdigit() else None
            chosen["turn_minutes"] = int(minutes) if is_in_minutes else None
        chosen["leading_zero"] &= CodeSpace(chosen["variant"]).is_digits
        chosen["casual"] &= chosen["by_hand"]
        return Options(**chosen)

    def refused_choices(self) -> list[forms.BoundField]:
        return [self[name] for name in self._picked if name in self.errors]

    def picker(self) -> "Picker":
        chosen = {}
        for name in self._picked:
            if self.data.get(name) and name not in self.errors:
                value = self.data[name]
            else:
                value = self.initial.get(name, self.fields[name].initial)
            chosen[name] = str(value)
        ways = (way for way in self.all_ways if way in self.ways or way.key == chosen["way"])
        return Picker(type(self), tuple(ways), tuple(chosen.items()))

    @property
    def _picked(self) -> tuple[str, ...]:
        return "way", "variant", *self.custom_rules


def _clock_of(options: Options) -> str:
    if options.turn_minutes:
        return f"{options.turn_minutes}{IN_MINUTES}"
    return str(options.turn_days or NO_CLOCK)


@dataclass(frozen=True)
class Picker:
    """What a form's picker shows, as a fragment's key: forty choices are slow to draw.

    It draws the fields as the form's class declares them, so change none of them in `__init__`.
    """

    form_class: type[OptionsForm]
    ways: tuple[Way, ...]
    chosen: tuple[tuple[str, str], ...]

    @cached_property
    def form(self) -> forms.Form:
        form = forms.Form(initial=dict(self.chosen))
        form.fields = deepcopy(self.form_class.base_fields)
        return form

    def custom_rules(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.form_class.custom_rules]
