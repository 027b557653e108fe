from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from schools.forms import NameField, PupilsField, class_field
from schools.models import SchoolClass
from schools.rosters.roster import MAX_CLASS, MAX_ID, MAX_NAME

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
