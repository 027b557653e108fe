from django import forms
from django.utils.translation import gettext_lazy as _

from games.picker import variant_field
from games.rules import CodeSpace, Options
from games.solver import Level

LEVELS = {
    Level.EASY.value: _("Easy: it forgets most clues"),
    Level.MEDIUM.value: _("Medium: it forgets some clues"),
    Level.PERFECT.value: _("Strong or Perfect: it never slips"),
}
TICK_BOXES = ("leading_zero", "three_strikes", "instant_win", "repeat_loses_turn")
FIRST_MOVES = {"toss": _("Toss a coin"), "me": _("Me"), "computer": _("The computer")}


class PracticeForm(forms.Form):
    level = forms.ChoiceField(
        label=_("How good is the computer?"),
        choices=LEVELS,
        initial=Level.EASY.value,
        widget=forms.RadioSelect,
    )
    variant = variant_field()
    first_move = forms.ChoiceField(
        label=_("Who guesses first?"), choices=FIRST_MOVES, initial="toss", required=False
    )
    leading_zero = forms.BooleanField(label=_("A number may start with 0"), required=False)
    three_strikes = forms.BooleanField(label=_("Three Strikes: ten turns each"), required=False)
    instant_win = forms.BooleanField(
        label=_("Instant win: the first to crack the secret wins at once"),
        help_text=_("Between equal players, whoever guesses first wins about 65 games in 100."),
        required=False,
    )
    repeat_loses_turn = forms.BooleanField(
        label=_("Using a digit, letter or picture twice loses the turn"), required=False
    )

    def options(self) -> Options:
        variant = self.cleaned_data["variant"]
        ticks = {name: self.cleaned_data[name] for name in TICK_BOXES}
        ticks["leading_zero"] &= CodeSpace(variant).is_digits
        return Options(variant=variant, **ticks)

    def moves_first(self) -> bool | None:
        return {"me": True, "computer": False}.get(self.cleaned_data["first_move"])
