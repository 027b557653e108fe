from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from schools.forms import NameField, PupilsField, class_field
from schools.models import Pupil, SchoolClass
from schools.rosters.roster import MAX_CLASS, MAX_ID, MAX_NAME
from schools.similar_names import NameIndex

ACTIONS = ("move", "archive", "restore", "erase", "erase_for_good")


class PupilForm(forms.Form):
    name = NameField(label=_("Name"), max_length=MAX_NAME)
    class_name = class_field(_("Class"))
    reference = NameField(label=_("School ID"), max_length=MAX_ID, required=False)


class RenameForm(forms.Form):
    name = NameField(label=_("Class name"), max_length=MAX_CLASS)


class TickedPupilsForm(forms.Form):
    action = forms.ChoiceField(choices=[(action, action) for action in ACTIONS])
    class_name = class_field(_("Move to class"), required=False)

    def __init__(self, school_class: SchoolClass, *args: Any) -> None:
        super().__init__(*args)
        self.fields["pupils"] = PupilsField(school_class.pupils.select_related("user"))

    def clean_class_name(self) -> str:
        name: str = self.cleaned_data["class_name"]
        if self.cleaned_data.get("action") == "move" and not name:
            raise forms.ValidationError(_("Type the class to move them to."))
        return name


class OtherRecordForm(forms.Form):
    other = forms.TypedChoiceField(
        label=_("Which other record is the same child?"),
        coerce=int,
        error_messages={"invalid_choice": _("That record has gone. It may be merged already.")},
    )

    def __init__(self, pupil: Pupil, *args: Any) -> None:
        super().__init__(*args)
        others = pupil.school.pupils.exclude(pk=pupil.pk).select_related("user", "school_class")
        index = NameIndex((other.name, other) for other in others)
        alike = dict.fromkeys([*index.close_to(pupil.name), *index.sharing_a_word_with(pupil.name)])
        groups = {
            _("Similar names"): list(alike),
            _("Everyone else"): [other for other in others if other not in alike],
        }
        self.fields["other"].choices = [  # type: ignore[attr-defined]
            ("", _("Choose a pupil")),
            *(
                (heading, [(each.pk, f"{in_full(each)} · {each.user}") for each in pupils])
                for heading, pupils in groups.items()
                if pupils
            ),
        ]


class MergeForm(forms.Form):
    def __init__(self, pair: tuple[Pupil, Pupil], *args: Any) -> None:
        super().__init__(*args)
        self.pair = {str(pupil.pk): pupil for pupil in pair}
        self.fields["card"] = forms.ChoiceField(
            label=_("Which card does the child use?"),
            help_text=_("Its alias is printed on it. The other card stops working."),
            choices=[(key, pupil.user) for key, pupil in self.pair.items()],
            widget=forms.RadioSelect,
        )
        self.fields["details"] = forms.ChoiceField(
            label=_("Which details are right?"),
            choices=[(key, in_full(pupil)) for key, pupil in self.pair.items()],
            initial=max(self.pair, key=int),  # The newer record came from the newer list.
            widget=forms.RadioSelect,
        )

    def kept_and_other(self) -> tuple[Pupil, Pupil]:
        kept = self.pair[self.cleaned_data["card"]]
        return kept, next(pupil for pupil in self.pair.values() if pupil != kept)

    def details(self) -> Pupil:
        return self.pair[self.cleaned_data["details"]]


def in_full(pupil: Pupil) -> str:
    parts = [pupil.name, pupil.school_class, pupil.reference, pupil.archived_at and _("archived")]
    return " · ".join(str(part) for part in parts if part)
