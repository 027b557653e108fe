"""What scanning a card takes: the address in its QR square, and the pictures printed beside it.

A browser keeps every address that it opens, so the address alone must be worth nothing.
"""

from collections.abc import Sequence
from datetime import datetime

from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from core import limits
from schools.cards import codes
from schools.models import Pupil

# Each differs in outline, since most schools print in black and white. See img/card-pictures.svg.
PICTURES = {
    "star": _("Star"),
    "fish": _("Fish"),
    "tree": _("Tree"),
    "heart": _("Heart"),
    "moon": _("Moon"),
    "house": _("House"),
}
PICTURES_A_CARD = 4
KEY_LENGTH = 16
# The classmate who finds an address can come back every day, so the period is long. Running out
# stops only the square: the pupil types the code instead.
WRONG_PICTURES = limits.Limit("wrong pictures for a card", 5, 30 * limits.DAY)
# A double tap or a reload sends one mistake again.
SAME_WRONG_PICTURES = limits.Limit("one wrong answer for a card", 1, WRONG_PICTURES.period)


def path_of(pupil: Pupil) -> str:
    return reverse("schools:square", args=[pupil.pk, _key_of(pupil)])


def pictures_of(pupil: Pupil) -> list[str]:
    return codes.derive("pictures", pupil.pk, pupil.card_number, list(PICTURES), PICTURES_A_CARD)


def holder_of(pupil_id: int, key: str) -> Pupil | None:
    pupil = Pupil.objects.current().filter(user__id=pupil_id, user__is_active=True).first()
    return pupil if pupil and constant_time_compare(key, _key_of(pupil)) else None


def check_tries_left(pupil: Pupil, now: datetime) -> None:
    limits.check(WRONG_PICTURES.on(_key_of(pupil)), now)


def pictures_fit(pupil: Pupil, tapped: Sequence[str], now: datetime) -> bool:
    """It may raise `TooManyTries`."""
    tries = WRONG_PICTURES.on(_key_of(pupil))
    limits.spend(tries, now=now)
    fit = list(tapped) == pictures_of(pupil)
    if fit or not limits.try_to_spend(SAME_WRONG_PICTURES.on(_key_of(pupil), *tapped), now=now):
        limits.refund(tries)
    return fit


def _key_of(pupil: Pupil) -> str:
    return "".join(codes.derive("square", pupil.pk, pupil.card_number, codes.ALPHABET, KEY_LENGTH))
