"""A teacher's forms for their school's teams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.models import Entry
from leagues.models.teams import FEWEST_MEMBERS, MOST_MEMBERS
from leagues.season.forms import team_name_field
from schools.forms import IdsField
from schools.leagues.last_season import OldTeam
from schools.leagues.squad import Squad
from schools.models import SchoolClass
from schools.names import labels_of

USUAL_SIZE = 4
LETTERS = "ABCDEFGH"


@dataclass(frozen=True)
class Tick:
    value: str
    label: str
    is_ticked: bool
    other_team: Entry | None


class TeamForm(forms.Form):
    """A box for each pupil, whose value also says which team they were shown in."""

    name = team_name_field(
        required=False, help_text=_("Other schools see it, so keep children's names out of it.")
    )
    pupils = IdsField(pairs=True)
    shown_in_team = IdsField()

    def __init__(self, data: Any, squad: Squad, entry: Entry | None = None) -> None:
        super().__init__(data, initial={"name": str(entry or "")})
        self.squad, self.entry = squad, entry
        self.members = [pupil.pk for pupil in squad.members(entry)] if entry else []
        if not entry:
            self.fields["name"].label = gettext("Team name (leave it empty for a ready-made one)")

    def classes(self) -> list[tuple[SchoolClass, list[Tick], bool]]:
        """Each with whether it has a tick. Only a team that is being changed takes from others."""
        squad = self.squad
        ticked = set(self.cleaned_data.get("pupils", ()) if self.is_bound else self.members)
        movable = [None, *squad.forming.values()] if self.entry else [None]
        pupils = [each for each in squad.pupils.values() if squad.entry_of.get(each.pk) in movable]
        labels = labels_of(pupils)
        ticks: dict[SchoolClass, list[Tick]] = {each: [] for each in squad.classes}
        for pupil in pupils:
            team = squad.entry_of.get(pupil.pk)
            value, other = f"{pupil.pk}-{team.pk if team else 0}", team != self.entry
            tick = Tick(value, labels[pupil.pk], pupil.pk in ticked, team if other else None)
            ticks[pupil.school_class].append(tick)
        return [
            (school_class, boxes, any(box.is_ticked for box in boxes))
            for school_class, boxes in ticks.items()
            if boxes
        ]

    def arguments(self) -> dict[str, Any]:
        """A pupil who joined or left the team after the page was shown stays where they are."""
        ticked, shown = self.cleaned_data["pupils"], self.cleaned_data["shown_in_team"]
        return {
            "entry_id": self.entry and self.entry.pk,
            "name": self.cleaned_data["name"],
            "joining": {pk: team or None for pk, team in ticked.items() if pk not in shown},
            "leaving": [pk for pk in shown if pk not in ticked],
        }


class SplitForm(forms.Form):
    classes = forms.TypedMultipleChoiceField(
        label=_("Classes"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": _("Tick at least one class."),
            "invalid_choice": _("The teams changed while this page was open. Check them again."),
        },
    )
    size = forms.IntegerField(
        label=_("Pupils in a team"),
        min_value=FEWEST_MEMBERS,
        max_value=MOST_MEMBERS,
        initial=USUAL_SIZE,
    )

    def __init__(self, data: Any, squad: Squad) -> None:
        super().__init__(data)
        label = gettext("%(class)s (%(n)s in no team)")
        self.choices = [
            (each.pk, label % {"class": each, "n": free})
            for each in squad.classes
            if (free := len(squad.unplaced(each.pk))) >= FEWEST_MEMBERS
        ]
        self.fields["classes"].choices = self.choices  # type: ignore[attr-defined]
        if len(self.choices) == 1 or not (squad.entries or squad.league.teams_per_school):
            self.initial["classes"] = [pk for pk, _label in self.choices]


class LessonsForm(forms.Form):
    """It has no fields unless the school's teams come from several classes."""

    def __init__(self, data: Any, squad: Squad) -> None:
        super().__init__(data)
        playing = {squad.class_of(entry) for entry in squad.entries}
        classes = [each for each in squad.classes if each.pk in playing]
        shared = gettext("Shared lesson %(letter)s")
        lessons = [("", gettext("Its own lesson"))]
        lessons += [(letter, shared % {"letter": letter}) for letter in LETTERS]
        for each in classes if len(classes) > 1 else ():
            self.fields[f"lesson-{each.pk}"] = forms.ChoiceField(
                label=each.name,
                choices=lessons,
                required=False,
                initial=squad.shared_lesson(each.pk),
            )

    def lessons(self) -> dict[int, str]:
        return {
            int(name.removeprefix("lesson-")): letter
            for name, letter in self.cleaned_data.items()
            if name in self.data
        }


class OldTeamsForm(forms.Form):
    teams = IdsField()

    def __init__(self, data: Any, offered: Sequence[OldTeam], room: int | None) -> None:
        super().__init__(data)
        self.offered = offered
        self.suggested = [team.entry.pk for team in offered if team.is_big_enough][:room]

    def rows(self) -> list[tuple[OldTeam, bool]]:
        ticked = self.cleaned_data.get("teams", ()) if self.is_bound else self.suggested
        return [(team, team.entry.pk in ticked) for team in self.offered]
