from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.models.teams import FEWEST_MEMBERS, MOST_MEMBERS
from leagues.season.forms import team_name_field
from leagues.setup.entering import is_forming
from schools.leagues.teams import NEW_TEAM, Squad
from schools.models import SchoolClass

USUAL_SIZE = 4
LETTERS = "ABCDEFGH"


class MakeTeamsForm(forms.Form):
    size = forms.IntegerField(
        label=_("Pupils in a team"),
        min_value=FEWEST_MEMBERS,
        max_value=MOST_MEMBERS,
        initial=USUAL_SIZE,
    )

    def __init__(self, data: Any, squad: Squad, classes: Sequence[SchoolClass]) -> None:
        super().__init__(data)
        self.squad, self.classes = squad, classes
        shared = gettext("Shared lesson %(letter)s")
        lessons = [("", gettext("Its own lesson"))]
        lessons += [(letter, shared % {"letter": letter}) for letter in LETTERS]
        for each in classes:
            self.fields[f"class-{each.pk}"] = forms.BooleanField(
                label=each.name, required=False, initial=not squad.entries
            )
            self.fields[f"lesson-{each.pk}"] = forms.ChoiceField(
                choices=lessons,
                required=False,
                initial=squad.shared_lesson(each.pk),
                widget=forms.Select({"aria-label": gettext("Lesson of %s") % each.name}),
            )

    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField, int]]:
        return [
            (self[f"class-{pk}"], self[f"lesson-{pk}"], len(self.squad.unplaced(pk)))
            for pk in (each.pk for each in self.classes)
        ]

    def arguments(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        return {
            "size": chosen["size"],
            "classes": [each.pk for each in self.classes if chosen[f"class-{each.pk}"]],
            "lessons": {each.pk: chosen[f"lesson-{each.pk}"] for each in self.classes},
        }


class ClassTeamsForm(forms.Form):
    """A name for each of a class's teams, and a list of teams beside each of its pupils."""

    def __init__(self, data: Any, squad: Squad, school_class: SchoolClass) -> None:
        super().__init__(data)
        self.squad = squad
        forming = [entry for entry in squad.entries if is_forming(squad.league, entry)]
        self.teams = [entry for entry in forming if squad.class_of(entry) == school_class.pk]
        self.unplaced = squad.unplaced(school_class.pk)
        choices: list[Any] = [("", gettext("No team")), (NEW_TEAM, gettext("A new team"))]
        choices += [(entry.pk, str(entry)) for entry in self.teams]
        if others := [(entry.pk, str(entry)) for entry in forming if entry not in self.teams]:
            choices.append((gettext("Other classes"), others))
        for entry in self.teams:
            self.fields[f"name-{entry.pk}"] = team_name_field(initial=str(entry))
        for pupil in [*(p for entry in self.teams for p in squad.members(entry)), *self.unplaced]:
            team = squad.entry_of.get(pupil.pk)
            self.fields[f"pupil-{pupil.pk}"] = forms.TypedChoiceField(
                label=pupil.name,
                choices=choices,
                coerce=int,
                empty_value=None,
                required=False,
                initial=team and team.pk,
            )

    def groups(self) -> list[tuple[forms.BoundField | None, list[forms.BoundField]]]:
        groups = [(self[f"name-{each.pk}"], self.squad.members(each)) for each in self.teams]
        return [
            (name, [self[f"pupil-{pupil.pk}"] for pupil in pupils])
            for name, pupils in [*groups, (None, self.unplaced)]
            if pupils
        ]

    def arguments(self) -> dict[str, Any]:
        """A pupil who arrived after the page was shown stays where they are."""
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        return {
            argument: {
                int(name.removeprefix(prefix)): value
                for name, value in sent.items()
                if name.startswith(prefix)
            }
            for argument, prefix in (("names", "name-"), ("places", "pupil-"))
        }
