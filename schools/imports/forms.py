from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from schools.forms import class_field
from schools.rosters import MAX_BYTES, Layout, Mapping
from schools.rosters.roster import MAX_COLUMNS, MAX_ROWS

SOURCE_FORM = "source"
ROLES = {
    "full_name": _("Whole name"),
    "forename": _("First name"),
    "preferred": _("Preferred first name"),
    "surname": _("Last name"),
    "second_surname": _("Second last name"),
    "class_name": _("Class"),
    "school_id": _("School ID"),
}


class SourceForm(forms.Form):
    default_class = class_field(
        _("Class"), required=False, help_text=_("Such as 4B. Not needed if the list gives classes.")
    )
    names = forms.CharField(
        label=_("Paste the names, one on each line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "autocomplete": "off", "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("Excel (.xlsx), CSV or text, up to 5 MB."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"data-most-bytes": MAX_BYTES}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, names = self.cleaned_data["file"], self.cleaned_data["names"]
        if file and names.strip():
            raise forms.ValidationError(_("Paste the names or choose a file, but not both."))
        if not (file or names.strip()):
            raise forms.ValidationError(_("Paste the names, or choose a file."))
        self.content: bytes | str = file.read() if file else names


class MappingForm(forms.Form):
    """Shown in the preview, but sent with the source form, which still holds the list."""

    prefix = "map"

    sheet = forms.CharField(label=_("Sheet"), required=False, strip=False, max_length=100)
    header_row = forms.IntegerField(
        label=_("Row with the headings, if any"), required=False, min_value=1, max_value=MAX_ROWS
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for role, label in ROLES.items():
            self.fields[role] = forms.IntegerField(
                label=label, required=False, min_value=0, max_value=MAX_COLUMNS
            )

    @classmethod
    def showing(cls, layout: Layout) -> "MappingForm":
        form = cls(initial=asdict(layout.mapping))
        columns = [(each.position, each.heading) for each in layout.columns if not each.is_private]
        for role in ROLES:
            form.fields[role].widget = forms.Select(choices=[("", _("None")), *columns])
        sheets = [("", _("Every sheet with these headings")), *((s, s) for s in layout.sheets)]
        form.fields["sheet"].widget = forms.Select(choices=sheets)
        if len(layout.sheets) < 2:
            del form.fields["sheet"]
        for field in form.fields.values():
            field.widget.attrs["form"] = SOURCE_FORM
        return form

    def mapping(self) -> Mapping:
        return Mapping(**self.cleaned_data)
