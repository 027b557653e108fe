from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.models.teams import LONGEST_NAME


class NewTeamForm(forms.Form):
    name = forms.CharField(
        label=_("Team name"),
        help_text=_("Other teams challenge you by this name."),
        max_length=LONGEST_NAME,
    )


class InviteForm(forms.Form):
    username = forms.CharField(
        label=_("Invite by username"),
        max_length=150,
        widget=forms.TextInput(attrs={"autocapitalize": "none", "spellcheck": "false"}),
    )
