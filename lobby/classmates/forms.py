from datetime import datetime

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.picker import variant_field
from lobby.classmates import services
from schools.models import Pupil
from schools.names import labels_of


class ClassmateForm(forms.Form):
    """Two taps. It has no box to type in, and starts at the kind of code last agreed to."""

    classmate = forms.TypedChoiceField(
        error_messages={
            "required": _("Tap the name of someone to play."),
            "invalid_choice": _("You cannot challenge them just now."),
        }
    )
    variant = variant_field()

    def __init__(self, pupil: Pupil, data: QueryDict | None, now: datetime) -> None:
        last = services.offers_of(pupil).exclude(game=None, invitee=pupil.pk).order_by("pk").last()
        super().__init__(data, initial={"variant": last.variant} if last else {})
        classmates = {str(each.pk): each for each in services.classmates_of(pupil)}
        labels = labels_of(list(classmates.values()))
        busy = services.not_to_be_asked(pupil, now)
        self.classmates = [(str(pk), name, busy.get(pk)) for pk, name in labels.items()]
        field = self.fields["classmate"]
        assert isinstance(field, forms.TypedChoiceField)
        field.choices, field.coerce = [(key, key) for key in classmates], classmates.__getitem__
