from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import OptionsForm
from games.rules import Options
from schools.forms import PupilsField
from schools.models import SchoolClass

MAIN_OPTIONS = ("variant", "by_hand")


class PairUpForm(OptionsForm):
    default_options = Options(turn_days=None)

    turn_days = None  # type: ignore[assignment]
    side_size = forms.TypedChoiceField(
        label=_("Play in"),
        choices=[
            (1, _("Pairs: one against one")),
            (2, _("Teams of two")),
            (3, _("Teams of three")),
            (4, _("Teams of four")),
        ],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
        help_text=_("Anyone left over joins a side, so nobody sits out."),
    )

    def __init__(self, school_class: SchoolClass, *args: Any) -> None:
        super().__init__(*args)
        self.fields["present"] = PupilsField(school_class.pupils.filter(archived_at=None))

    def more_options(self) -> list[forms.BoundField]:
        return [field for field in self.option_fields() if field.name not in MAIN_OPTIONS]
