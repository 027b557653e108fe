from collections.abc import Mapping
from dataclasses import asdict, fields
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import time_zones
from games import picker
from games.forms import either
from leagues import hooks
from leagues.models import League
from leagues.models.league import MOST_ENTRIES, RHYTHM_NAMES
from leagues.models.stages import KIND_NAMES
from leagues.rules.formats import Format, Kind
from leagues.rules.match_score import MOST_GAMES
from leagues.rules.swiss import most_matchdays
from leagues.season.forms import LeagueNameForm, day_field, places_field, third_place_field
from leagues.setup.drafts import Dates
from leagues.setup.plan import Plan

USUAL_SEASON = timedelta(weeks=11, days=-1)
SCHOOL_WAYS = (picker.UNTIMED, picker.OVER_DAYS, picker.RIGHT_NOW, picker.UNTIMED_ON_PAPER)


class NewLeagueForm(LeagueNameForm):
    def __init__(self, data: Any, schools: Mapping[int, hooks.School], chosen: str = "") -> None:
        super().__init__(data)
        self.schools = {str(pk): school for pk, school in schools.items()}
        pupils = gettext("Teams of pupils at %(school)s")
        choices = [
            *((pk, pupils % {"school": school.name}) for pk, school in self.schools.items()),
            (League.Kind.TEAMS.value, gettext("Teams, who enter by a link")),
            (League.Kind.PLAYERS.value, gettext("Single players, who enter by a link")),
            (League.Kind.SCHOOL.value, gettext("Pupils of schools that I invite, with no host")),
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


class RulesForm(picker.OptionsForm):
    custom_rules = ("cycles", *picker.OptionsForm.custom_rules)

    game_count = forms.IntegerField(
        label=_("Games (rounds) in each match"), min_value=1, max_value=MOST_GAMES
    )
    cycles = forms.TypedChoiceField(
        label=_("In a round robin, each pair meets"),
        choices=[(1, _("Once")), (2, _("Twice"))],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, league: League) -> None:
        self.default_options = league.options
        if league.is_for_schools:
            self.ways = SCHOOL_WAYS
        super().__init__(data, initial={"game_count": league.game_count, "cycles": league.cycles})


def _time_field(label: Any) -> forms.TimeField:
    return forms.TimeField(label=label, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class DatesForm(forms.Form):
    first_day = day_field(_("First day"))
    last_day = day_field(_("Last day"))
    rhythm = forms.ChoiceField(label=_("A new matchday"), choices=RHYTHM_NAMES)
    finals_day = day_field(
        _("Finals day (optional)"),
        required=False,
        help_text=_(
            "The best meet for a knockout, and you start each matchday with a button. "
            "To play everything in one day, make it the first day too."
        ),
    )
    expected_teams = forms.IntegerField(
        label=_("How many teams do you expect? (optional)"),
        help_text=_("If some have yet to enter, this shows you the format that would suit."),
        min_value=2,
        max_value=MOST_ENTRIES,
        required=False,
    )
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
    finals_turn_minutes = forms.TypedChoiceField(
        label=_("Time per turn on a finals day"),
        choices=[(1, _("1 minute")), (2, _("2 minutes")), (5, _("5 minutes"))],
        coerce=int,
        required=False,
    )

    def __init__(self, data: Any, league: League, today: date) -> None:
        initial = {each.name: getattr(league, each.name) for each in fields(Dates)}
        monday = today + timedelta(-today.weekday() % 7)
        initial["first_day"] = max(league.first_day or monday, today)
        initial["last_day"] = league.last_day or monday + USUAL_SEASON
        super().__init__(data, initial=initial | {"weekdays": league.calendar.weekdays})
        if not league.has_teams:
            self.fields["expected_teams"].label = _("How many players do you expect? (optional)")
        if not league.host_id:
            zone = league.calendar.time_zone
            self.fields["time_zone"] = forms.ChoiceField(
                label=_("Time zone"), choices=time_zones.choices(zone), initial=zone
            )

    def arguments(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        chosen["finals_turn_minutes"] = chosen["finals_turn_minutes"] or Dates.finals_turn_minutes
        calendar = {name: chosen.pop(name, None) for name in ("weekdays", "time_zone")}
        return {"dates": Dates(**chosen), **calendar}


class FormatForm(forms.Form):
    kind = forms.ChoiceField(label=_("First stage"), choices=KIND_NAMES, widget=forms.RadioSelect)
    swiss_matchdays = forms.IntegerField(
        label=_("Swiss matchdays"),
        help_text=_("For Swiss only. At most half as many as there are entries."),
        min_value=0,
        max_value=most_matchdays(MOST_ENTRIES),
    )
    going_through = places_field()
    third_place = third_place_field()

    def __init__(self, data: Any, current: Format) -> None:
        super().__init__(data, initial=asdict(current))

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("kind") == Kind.SWISS and chosen.get("swiss_matchdays") == 0:
            self.add_error("swiss_matchdays", _("A Swiss stage needs at least one matchday."))

    def chosen(self) -> Format:
        """Numbers that do not apply to the first stage are left out."""
        chosen, kind = self.cleaned_data, Kind(self.cleaned_data["kind"])
        going_through = 0 if kind == Kind.KNOCKOUT else chosen["going_through"]
        return Format(
            kind,
            chosen["swiss_matchdays"] if kind == Kind.SWISS else 0,
            going_through,
            chosen["third_place"] and (kind == Kind.KNOCKOUT or going_through > 0),
        )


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
        for entry in plan.entries if plan.is_round_robin else ():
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
        numbers = {entry.pk: chosen.get(f"entry-{entry.pk}", 1) for entry in self.plan.entries}
        own_pace = {}
        for division, entries in self.plan.divisions.items():
            pace = chosen[f"pace-{division.number}"]
            members = {pk for pk, number in numbers.items() if number == division.number}
            is_untouched = members == {entry.pk for entry in entries}
            if pace != division.own_pace or is_untouched or not self.plan.league.is_for_schools:
                own_pace[division.number] = pace
        return {"numbers": numbers, "own_pace": own_pace}
