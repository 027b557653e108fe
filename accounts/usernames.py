"""Which names a person may choose. No name may pass for another, or for an email address."""

import re

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Func, Value
from django.db.models.functions import Lower, Replace
from django.utils.translation import gettext as _

from accounts import abusive_names, contact_details
from accounts.models import User

MIN_LENGTH = 2
MAX_LENGTH = 30
ALLOWED = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")
# In many typefaces "PauI" cannot be told from "Paul", nor "B0b" from "BOb".
LOOK_ALIKES = {"i": "l", "1": "l", "0": "o"}
RESERVED = (
    "adjudicator",
    "admin",
    "administrator",
    "bullsandcows",
    "computer",
    "formerplayer",
    "moderator",
    "you",
)


def check_spelling(name: str) -> None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            _("A username needs %(least)d to %(most)d characters.")
            % {"least": MIN_LENGTH, "most": MAX_LENGTH}
        )
    if not ALLOWED.fullmatch(name):
        raise ValidationError(
            _("Use only the letters A to Z and numbers. You can join them with - or _ or a dot.")
        )
    abusive_names.check(name)
    if settings.OPEN_PLAY and contact_details.in_username(name):
        raise ValidationError(
            _("Strangers can see a username, so leave out phone numbers, websites and apps.")
        )


def check_not_reserved(name: str) -> None:
    if _shape(re.sub(r"[_.-]", "", name)) in map(_shape, RESERVED):
        raise ValidationError(_("That username is kept for the site. Pick another."))


def check_free(name: str, *, besides: User | None = None) -> None:
    shape: Func = Lower("username")
    for character, twin in LOOK_ALIKES.items():
        shape = Replace(shape, Value(character), Value(twin))
    others = User.objects.exclude(pk=besides.pk) if besides else User.objects.all()
    taken = others.alias(shape=shape).filter(shape=_shape(name)).first()
    if taken and taken.username.lower() == name.lower():
        raise ValidationError(_("Someone already has that username. Pick another."))
    if taken:
        raise ValidationError(_("That looks too much like someone else's username. Pick another."))


def _shape(name: str) -> str:
    return name.lower().translate(str.maketrans(LOOK_ALIKES))
