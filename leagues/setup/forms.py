from collections.abc import Mapping
from dataclasses import fields
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from games.forms import OptionsForm, either
from leagues import hooks
from leagues.models import League
from leagues.models.league import RHYTHM_NAMES
from leagues.rules.match_score import MOST_GAMES
from leagues.season.forms import LeagueNameForm, day_field
from leagues.setup.drafts import Dates
from leagues.setup.planning import Plan

USUAL_SEASON = timedelta(weeks=11, days=-1)


class NewLeagueForm(LeagueNameForm):
    def __init__(self, data: Any, schools: Mapping[int, hooks.School], chosen: str = "") -> None:
        super().__init__(data)
        self.schools = {str(pk): school for pk, school in schools.items()}
        pupils = gettext("Teams of pupils at %(school)s")
        choices = [
            *((pk, pupils % {"school": school.name}) for pk, school in self.schools.items()),
            (League.Kind.TEAMS.value, gettext("Teams, who enter by a link")),
            (League.Kind.PLAYERS.value, gettext("Single players, who enter by a link")),
        ]
        self.fields["who"] = forms.ChoiceField(
            label=_("Who plays?"),
            choices=choices,
            initial=chosen or choices[0][0],
            widget=forms.RadioSelect,
        )

    def arguments(self) -> dict[str, Any]:
        who = self.cleaned_data["who"]
        school = self.schools.get(who)
        kind = League.Kind.SCHOOL if school else who
        return {"name": self.cleaned_data["name"], "kind": kind, "school": school}


class RulesForm(OptionsForm):
    game_count = forms.IntegerField(
        label=_("Games (rounds) in each match"), min_value=1, max_value=MOST_GAMES
    )
    cycles = forms.TypedChoiceField(
        label=_("Each pair meets"),
        choices=[(1, _("Once")), (2, _("Twice"))],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, league: League) -> None:
        self.default_options = league.options
        super().__init__(data, initial={"game_count": league.game_count, "cycles": league.cycles})


def _time_field(label: Any) -> forms.TimeField:
    return forms.TimeField(label=label, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class DatesForm(forms.Form):
    first_day = day_field(_("First day"))
    last_day = day_field(_("Last day"))
    rhythm = forms.ChoiceField(label=_("A new matchday"), choices=RHYTHM_NAMES)
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Playing days"),
        choices=list(WEEKDAYS.items()),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one day of the week to play on.")},
    )
    opens_by_itself = either(_("Matchdays open"), _("When I say"), _("By themselves"))
    opening_time = _time_field(_("Opening time"))
    has_closing_dates = either(
        _("A fixture that is not finished in time"),
        _("Carries on"),
        _("Is decided on the matchday's last day"),
    )
    closing_time = _time_field(_("Closing time"))

    def __init__(self, data: Any, league: League, today: date) -> None:
        initial = {each.name: getattr(league, each.name) for each in fields(Dates)}
        monday = today + timedelta(-today.weekday() % 7)
        initial["first_day"] = max(league.first_day or monday, today)
        initial["last_day"] = league.last_day or monday + USUAL_SEASON
        super().__init__(data, initial=initial | {"weekdays": league.calendar.weekdays})
        if not league.host_id:
            zone = league.calendar.time_zone
            self.fields["time_zone"] = forms.ChoiceField(
                label=_("Time zone"), choices=time_zones.choices(zone), initial=zone
            )

    def arguments(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        calendar = {name: chosen.pop(name, None) for name in ("weekdays", "time_zone")}
        return {"dates": Dates(**chosen), **calendar}


class DivisionsForm(forms.Form):
    """A pace for each division, and a division's number for each team."""

    def __init__(self, data: Any, plan: Plan) -> None:
        super().__init__(data)
        self.plan = plan
        for division in plan.divisions:
            pace = either(str(division), _("Take turns"), _("Own pace"))
            pace.initial = division.own_pace
            self.fields[f"pace-{division.number}"] = pace
        numbers = {division.pk: division.number for division in plan.divisions}
        for entry in plan.entries:
            self.fields[f"entry-{entry.pk}"] = forms.IntegerField(
                label=str(entry),
                min_value=1,
                max_value=len(plan.entries),
                initial=numbers.get(entry.division_id or 0),
            )

    def paces(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("pace-")]

    def places(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("entry-")]

    def arguments(self) -> dict[str, Any]:
        """A pace that was left alone follows the teams, if they have changed."""
        chosen = self.cleaned_data
        numbers = {entry.pk: chosen[f"entry-{entry.pk}"] for entry in self.plan.entries}
        own_pace = {}
        for division, entries in self.plan.divisions.items():
            pace = chosen[f"pace-{division.number}"]
            members = {pk for pk, number in numbers.items() if number == division.number}
            is_untouched = members == {entry.pk for entry in entries}
            if pace != division.own_pace or is_untouched or not self.plan.league.is_for_schools:
                own_pace[division.number] = pace
        return {"numbers": numbers, "own_pace": own_pace}
