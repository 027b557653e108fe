from collections import Counter
from collections.abc import Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games import picker
from games.rules import Options
from schools.forms import PupilsField
from schools.lessons.pairing import pair_up
from schools.models import Pupil, SchoolClass
from schools.names import labels_of


class PairUpForm(picker.OptionsForm):
    default_options = Options(turn_days=None)
    ways = (picker.UNTIMED, picker.RIGHT_NOW, picker.UNTIMED_ON_PAPER)

    turn_days = picker.clock_field(
        [picker.NO_CLOCK, *picker.MINUTE_CLOCKS],
        help_text=_("A clock starts when both sides have opened their game. Running out loses."),
    )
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
        self.fields["present"] = PupilsField(
            school_class.pupils.filter(archived_at=None).select_related("user")
        )


class Place(NamedTuple):
    field: str
    pupil_id: str
    label: str


class PlacesForm(forms.Form):
    """A hidden field for each place in each game, and a tick beside it. Two ticks swap pupils."""

    def __init__(
        self, pupils: Sequence[Pupil], side_size: int, data: QueryDict | None = None
    ) -> None:
        self.pupils = {str(pupil.pk): pupil for pupil in pupils}
        self.labels = {str(pk): label for pk, label in labels_of(pupils).items()}
        drawn = SystemRandom().sample(list(self.pupils), len(pupils))
        order = {f"place_{number}": pk for number, pk in enumerate(drawn)}
        self.ticked: list[str] = []
        if data:
            order = {name: data.get(name, "") for name in order}
            self.ticked = list(order.keys() & set(data.getlist("swap")))
        if len(self.ticked) == 2:
            one, other = self.ticked
            order[one], order[other] = order[other], order[one]
        super().__init__(order if data else None)
        self.fields = {name: forms.CharField(required=False) for name in order}
        places = [Place(name, pk, self.labels.get(pk, "?")) for name, pk in order.items()]
        self.games = pair_up(places, side_size)

    def clean(self) -> None:
        if len(self.ticked) not in (0, 2):
            raise forms.ValidationError(_("Tick exactly two pupils to swap them, or none."))
        times = Counter(pk for pk in self.cleaned_data.values() if pk in self.pupils)
        if left_out := [self.labels[key] for key in self.pupils if not times[key]]:
            names = {
                "left_out": ", ".join(left_out),
                "twice": ", ".join(self.labels[key] for key in times if times[key] > 1) or "-",
            }
            text = _("Give everyone one place. No place: %(left_out)s. More than one: %(twice)s.")
            raise forms.ValidationError(text % names)

    def in_order(self) -> list[Pupil]:
        return [self.pupils[self.cleaned_data[name]] for name in self.fields]
