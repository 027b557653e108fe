from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.errors import Refused
from games.forms import OptionsForm, read_secret, secret_field
from games.rules import CodeSpace
from games.wording.codes import ask_for_code
from lobby.models import FirstMove
from lobby.players import find_player


class ChallengeForm(OptionsForm):
    opponent = forms.CharField(
        label=_("Your friend's username or email"),
        help_text=_("Or leave this empty to get a link that you can send any way you like."),
        required=False,
        max_length=254,
        widget=forms.TextInput(attrs={"autocapitalize": "none", "spellcheck": "false"}),
    )
    secret = secret_field()
    first_move = forms.ChoiceField(
        label=_("First move"),
        choices=FirstMove,
        initial=FirstMove.COIN_TOSS,
        required=False,
        widget=forms.RadioSelect,
    )
    replay_draws = None  # type: ignore[assignment]

    invitee: User | None = None
    email = ""

    def clean_opponent(self) -> str:
        typed: str = self.cleaned_data["opponent"].removeprefix("@")
        if "@" in typed:
            try:
                validate_email(typed)
            except ValidationError:
                raise ValidationError(
                    _("That email address does not look right. Check its spelling.")
                ) from None
            self.email = typed
        elif typed:
            try:
                self.invitee = find_player(typed)
            except Refused as refusal:
                raise ValidationError(refusal.message) from None
        return typed

    def clean(self) -> dict[str, Any]:
        options = self.chosen_options()
        self.cleaned_data["first_move"] = self.cleaned_data.get("first_move") or FirstMove.COIN_TOSS
        self.cleaned_data["secret"] = read_secret(
            self, CodeSpace(options.variant, options.leading_zero)
        )
        return self.cleaned_data

    def more_options(self) -> list[forms.BoundField]:
        variant, *others = self.option_fields()
        return [variant, self["first_move"], *others]

    def shows_more_options(self) -> bool:
        """Open, when what is behind the fold is at fault or is not the default."""
        defaults = ChallengeForm()
        return any(
            field.errors or str(field.value()) not in ("None", str(defaults[field.name].value()))
            for field in self.more_options()
        )


class AcceptForm(forms.Form):
    secret = secret_field()

    def __init__(self, *args: Any, space: CodeSpace, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.space = space
        self.fields["secret"].help_text = f"{ask_for_code(space)} {self.fields['secret'].help_text}"
        if not space.is_words:
            self.fields["secret"].widget.attrs["inputmode"] = "numeric"

    def clean(self) -> dict[str, Any]:
        self.cleaned_data["secret"] = read_secret(self, self.space)
        return self.cleaned_data


class BlockForm(forms.Form):
    username = forms.CharField(label=_("Username"), max_length=150)
