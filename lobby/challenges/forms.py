from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.forms import AddressField
from accounts.models import User
from core.refusals import refusal_on_form
from games.forms import either, read_secret, secret_field
from games.picker import OptionsForm
from games.rules import CodeSpace
from games.wording.codes import ask_for_code
from leagues.models import Team
from leagues.models.teams import LONGEST_NAME
from leagues.rules.match_score import MOST_GAMES
from lobby.challenges import teams
from lobby.models import Challenge, FirstMove
from lobby.players import find_player
from notifications.availability import sends_mail


def _first_move_field(me: StrOrPromise, you: StrOrPromise) -> forms.Field:
    return forms.TypedChoiceField(
        label=_("First move"),
        choices=[(FirstMove.COIN_TOSS, _("Coin toss")), (FirstMove.ME, me), (FirstMove.YOU, you)],
        initial=FirstMove.COIN_TOSS,
        empty_value=FirstMove.COIN_TOSS.value,
        required=False,
        widget=forms.RadioSelect,
    )


class TermsForm(OptionsForm):
    """What a player's challenge and a team's have in common."""

    custom_rules = ("game_count", "first_move", *OptionsForm.custom_rules)

    game_count = forms.TypedChoiceField(
        label=_("Games (rounds)"),
        help_text=_("More than one makes a match."),
        choices=[(count, count) for count in range(1, MOST_GAMES + 1)],
        coerce=int,
        initial=1,
        empty_value=1,  # type: ignore[arg-type]
        required=False,
        error_messages={"invalid_choice": _("Choose from 1 to 15 games.")},
    )
    first_move = _first_move_field(FirstMove.ME.label, FirstMove.YOU.label)

    def asks_for(self, offer: Challenge) -> bool:
        """Whether these are the terms of the other side's offer, seen from this side."""
        swapped = {FirstMove.ME: FirstMove.YOU, FirstMove.YOU: FirstMove.ME}
        chosen = self.cleaned_data
        return bool(
            offer.options == self.chosen_options()
            and offer.game_count == chosen["game_count"]
            and offer.presets_only == chosen.get("presets_only", offer.presets_only)
            and offer.first_move == swapped.get(chosen["first_move"], FirstMove.COIN_TOSS)
        )


class ChallengeForm(TermsForm):
    opponent = forms.CharField(
        label=_("Your friend's username or email"),
        help_text=_("Or leave this empty to get a link that you can send any way you like."),
        required=False,
        max_length=254,
        widget=forms.TextInput(attrs={"autocapitalize": "none", "spellcheck": "false"}),
    )
    secret = secret_field()

    invitee: User | None = None
    email = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not sends_mail():
            self.fields["opponent"].label = _("Your friend's username")

    def clean_opponent(self) -> str:
        typed: str = self.cleaned_data["opponent"].removeprefix("@")
        if "@" in typed:
            try:
                self.email = AddressField().clean(typed)
            except ValidationError:
                raise ValidationError(
                    _("That email address does not look right. Check its spelling.")
                ) from None
        elif typed:
            with refusal_on_form(self, "opponent"):
                self.invitee = find_player(typed)
        return typed

    def clean(self) -> dict[str, Any]:
        options = self.chosen_options()
        self.cleaned_data["secret"] = read_secret(
            self, CodeSpace(options.variant, options.leading_zero)
        )
        return self.cleaned_data


class TeamChallengeForm(TermsForm):
    custom_rules = (*TermsForm.custom_rules, "presets_only")

    first_move = _first_move_field(_("Our team"), _("The other team"))
    opponent = forms.CharField(
        label=_("The other team's name"),
        help_text=_("Or leave this empty to get a link that you can send to their captain."),
        required=False,
        max_length=LONGEST_NAME,
    )
    presets_only = either(
        _("Team talk"), _("Any message"), _("Only suggestions, votes and set phrases")
    )

    invited_team: Team | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.setdefault("presets_only", False)

    def clean_opponent(self) -> str:
        typed: str = self.cleaned_data["opponent"]
        with refusal_on_form(self, "opponent"):
            self.invited_team = teams.find_team(typed) if typed else None
        return typed


class TeamAcceptForm(forms.Form):
    team = forms.ModelChoiceField(
        Team.objects.none(),
        label=_("Your team"),
        empty_label=None,
        required=False,
        error_messages={"invalid_choice": _("Choose a team that you are captain of.")},
    )

    def __init__(self, *args: Any, teams: QuerySet[Team], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.teams = self.fields["team"].queryset = teams  # type: ignore[attr-defined]


class AcceptForm(forms.Form):
    secret = secret_field()

    def __init__(self, *args: Any, space: CodeSpace, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.space = space
        self.fields["secret"].help_text = f"{ask_for_code(space)} {self.fields['secret'].help_text}"
        if space.is_digits:
            self.fields["secret"].widget.attrs["inputmode"] = "numeric"

    def clean(self) -> dict[str, Any]:
        self.cleaned_data["secret"] = read_secret(self, self.space)
        return self.cleaned_data


class BlockForm(forms.Form):
    username = forms.CharField(label=_("Username"), max_length=150)
