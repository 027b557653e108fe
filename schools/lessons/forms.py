from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games import picker
from games.rules import Options, Variant
from schools.forms import PupilsField
from schools.lessons.ability import smaller_than
from schools.lessons.draw import Smaller
from schools.lessons.pairing import pair_up
from schools.lessons.plans import PLANS
from schools.models import Grouping, Lesson, Pupil, SchoolClass
from schools.names import labels_of

PAIRING_CHOICES = ("side_size", "grouping", "eases")
# A link can fill these in, as a lesson plan's does.
FROM_A_LINK = ("variant", "way", "grouping", "eases", "week")


def eases_field() -> forms.Field:
    return forms.BooleanField(
        label=_("A smaller game for pupils who are finding it hard"),
        help_text=_("One size down, for anyone well below the rest of the class in Progress."),
        required=False,
    )


def week_field() -> forms.Field:
    return forms.IntegerField(
        min_value=1, max_value=len(PLANS), required=False, widget=forms.HiddenInput
    )


class ClassGameForm(forms.Form):
    variant = picker.variant_field()
    week = week_field()

    def __init__(self, data: QueryDict | None, *, last: Lesson | None) -> None:
        choices = {"variant": last.variant, "eases": last.eases} if last else {}
        super().__init__(data, initial=choices)


class RaceForm(ClassGameForm):
    eases = eases_field()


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
        widget=forms.RadioSelect({"class": "tiles"}),
        help_text=_("Nobody sits out. A team needs only one tablet, signed in as its first pupil."),
    )
    grouping = forms.TypedChoiceField(
        label=_("Who plays whom"),
        choices=Grouping.choices,
        coerce=Grouping,
        initial=Grouping.RANDOM.value,
        empty_value=Grouping.RANDOM,
        required=False,
        widget=forms.RadioSelect({"class": "tiles"}),
        help_text=_("Ability goes by Progress. The class never sees it."),
    )
    eases = eases_field()
    week = week_field()

    def __init__(
        self,
        school_class: SchoolClass,
        data: QueryDict | None = None,
        last: Lesson | None = None,
        link: QueryDict | None = None,
    ) -> None:
        initial = {name: link[name] for name in FROM_A_LINK if name in link} if link else {}
        if initial:
            last = None  # Or last week's custom rule would overrule the link's way to play.
        elif last:
            initial = {name: getattr(last, name) for name in PAIRING_CHOICES}
        super().__init__(data, options=last.options if last else None, initial=initial)
        self.fields["present"] = PupilsField(
            school_class.pupils.filter(archived_at=None).select_related("user")
        )

    def choices(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in PAIRING_CHOICES}


class Place(NamedTuple):
    field: str
    pupil_id: str
    label: str


class Table(NamedTuple):
    """One game on the page."""

    number: int
    sides: tuple[list[Place], list[Place]]
    is_smaller: bool


class PlacesForm(forms.Form):
    """A hidden field for each place in each game, and a tick beside it. Two ticks swap pupils.

    Unbound, it shows `pupils` in their order, with the games that are `proposed` to be smaller.
    """

    def __init__(
        self,
        pupils: Sequence[Pupil],
        side_size: int,
        variant: Variant,
        proposed: Smaller | None = None,
        data: QueryDict | None = None,
    ) -> None:
        self.pupils = {str(pupil.pk): pupil for pupil in pupils}
        self.labels = {str(pk): label for pk, label in labels_of(pupils).items()}
        order = {f"place_{number}": pk for number, pk in enumerate(self.pupils)}
        self.place_names = list(order)
        self.ticked: list[str] = []
        if data:
            order = {name: data.get(name, "") for name in order}
            self.ticked = list(order.keys() & set(data.getlist("swap")))
        if len(self.ticked) == 2:
            one, other = self.ticked
            order[one], order[other] = order[other], order[one]
        super().__init__(order | {"size": data.get("size", "")} if data else None)
        self.fields = {name: forms.CharField(required=False) for name in order}
        if sizes := smaller_than(variant):
            self.fields["size"] = forms.ChoiceField(
                label=_("A smaller game is"),
                choices=[(size.value, picker.KINDS_OF_CODE[size]) for size in sizes],
                required=False,
            )
        self.sizes = sizes

        places = [Place(name, pk, self.labels.get(pk, "?")) for name, pk in order.items()]
        eased = {str(pk) for pk in proposed.pupil_ids} if proposed else set()
        self.games = [
            Table(
                number,
                sides,
                str(number) in data.getlist("smaller")
                if data
                else any(place.pupil_id in eased for side in sides for place in side),
            )
            for number, sides in enumerate(pair_up(places, side_size), start=1)
        ]

    def clean(self) -> None:
        if len(self.ticked) not in (0, 2):
            raise forms.ValidationError(_("Tick exactly two pupils to swap them, or none."))
        placed = (self.cleaned_data.get(name) for name in self.place_names)
        times = Counter(pk for pk in placed if pk in self.pupils)
        if left_out := [self.labels[key] for key in self.pupils if not times[key]]:
            names = {
                "left_out": ", ".join(left_out),
                "twice": ", ".join(self.labels[key] for key in times if times[key] > 1) or "-",
            }
            text = _("Give everyone one place. No place: %(left_out)s. More than one: %(twice)s.")
            raise forms.ValidationError(text % names)

    def in_order(self) -> list[Pupil]:
        return [self.pupils[self.cleaned_data[name]] for name in self.place_names]

    def smaller(self) -> Smaller | None:
        if not self.sizes:
            return None
        eased = (game.sides[0][0] for game in self.games if game.is_smaller)
        variant = Variant(self.cleaned_data["size"] or self.sizes[0])
        return Smaller(variant, [self.pupils[place.pupil_id.strip()].pk for place in eased])
