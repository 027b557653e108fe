from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import abusive_names
from accounts.models import User
from games.rules import Seat
from leagues.models import Division, Fixture
from leagues.models.league import LONGEST_LEAGUE_NAME, MOST_ENTRIES
from leagues.models.log import LONGEST_REASON
from leagues.models.teams import LONGEST_NAME


def day_field(label: StrOrPromise, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


class LeagueNameForm(forms.Form):
    name = forms.CharField(label=_("Name of the league"), max_length=LONGEST_LEAGUE_NAME)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable():
            raise forms.ValidationError(_("That name has a hidden character. Type it by hand."))
        abusive_names.check(name, was=self.initial.get("name"))
        return name


class UsernameField(forms.CharField):
    """Cleans to the adult with that name. A pupil reads as if there were no such name."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=150, **options)

    def clean(self, value: Any) -> User | None:
        if not (name := super().clean(value)):
            return None
        adults = User.objects.filter(is_pupil=False, is_active=True)
        if person := adults.filter(username__iexact=name).first():
            return person
        message = gettext("Nobody here is called %(name)s. Check the spelling.")
        raise forms.ValidationError(message % {"name": name})


def person_field(
    label: StrOrPromise, people: Sequence[User], names: Mapping[int, str], nobody: StrOrPromise
) -> forms.Field:
    by_id = {str(person.pk): person for person in people}
    return forms.TypedChoiceField(
        label=label,
        choices=[("", nobody), *((person.pk, names[person.pk]) for person in people)],
        coerce=by_id.__getitem__,
        empty_value=None,
        required=False,
    )


class ReasonForm(forms.Form):
    """Further fields go before the reason."""

    def __init__(self, data: Any = None, *, optional: bool = False, **fields: forms.Field) -> None:
        super().__init__(data)
        self.fields |= fields
        self.fields["reason"] = forms.CharField(
            label=_("Why? (optional)") if optional else _("Why?"),
            help_text=_("This goes in the league's log. Players and other schools do not see it."),
            max_length=LONGEST_REASON,
            required=not optional,
        )


class DaysForm(ReasonForm):
    first_day = day_field(_("First day"))
    last_day = day_field(_("Last day"), required=False, help_text=_("Empty for a single day."))

    def clean_last_day(self) -> Any:
        return self.cleaned_data["last_day"] or self.cleaned_data.get("first_day")


class AwardForm(ReasonForm):
    def __init__(self, data: Any, fixture: Fixture) -> None:
        walkover = gettext("Walkover: %(team)s wins every game")
        choices = [
            (Fixture.Award.FIRST, walkover % {"team": fixture.first}),
            (Fixture.Award.SECOND, walkover % {"team": fixture.second}),
            (Fixture.Award.DOUBLE_FORFEIT, gettext("Double forfeit: a loss for both")),
            (Fixture.Award.VOID, gettext("Void: the fixture does not count")),
        ]
        award = forms.ChoiceField(label=_("Result"), choices=choices, widget=forms.RadioSelect)
        level = _("After a double forfeit or a void, who goes on?")
        super().__init__(data, award=award, **_goes_on_field(fixture, level, _("The higher seed")))


class PaperForm(ReasonForm):
    def __init__(self, data: Any, fixture: Fixture) -> None:
        first, second = (
            forms.IntegerField(
                label=gettext("Games won by %(team)s") % {"team": entry},
                min_value=0,
                max_value=fixture.league.game_count,
            )
            for entry in (fixture.first, fixture.second)
        )
        goes_on = _goes_on_field(
            fixture, _("If the score is level, who goes on?"), _("It is not level")
        )
        super().__init__(data, first=first, second=second, **goes_on)
        self.initial["reason"] = gettext("Played on paper")


def _goes_on_field(fixture: Fixture, label: StrOrPromise, nobody: StrOrPromise) -> dict[str, Any]:
    """Only in a knockout."""
    field = forms.TypedChoiceField(
        label=label,
        choices=[("", nobody), (0, str(fixture.first)), (1, str(fixture.second))],
        coerce=lambda seat: Seat(int(seat)),
        empty_value=None,
        required=False,
    )
    return {"goes_on": field} if fixture.is_knockout else {}


def places_field(**options: Any) -> forms.Field:
    return forms.IntegerField(
        label=_("How many go through from the table to a knockout?"),
        help_text=_("For no knockout, put 0."),
        min_value=0,
        max_value=MOST_ENTRIES,
        validators=[_refuse_one],
        **options,
    )


def _refuse_one(places: int) -> None:
    if places == 1:
        raise forms.ValidationError(_("A knockout needs at least two teams."))


def third_place_field(**options: Any) -> forms.Field:
    label = _("The beaten semi-finalists play for third place")
    return forms.BooleanField(label=label, required=False, **options)


def division_field(divisions: Any) -> forms.Field:
    field: forms.ModelChoiceField[Division] = forms.ModelChoiceField(
        divisions, label=_("Division"), empty_label=None
    )
    return field


def team_name_field(**options: Any) -> forms.Field:
    return forms.CharField(label=_("Team name"), max_length=LONGEST_NAME, **options)
