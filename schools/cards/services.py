from collections.abc import Iterable

from django.db import transaction

from accounts.sessions import sign_out_everywhere
from schools.cards import codes
from schools.models import Pupil, School
from schools.models.pupils import PupilQuerySet


def code_of(pupil: Pupil) -> str:
    return codes.code_for(pupil.pk, pupil.card_number)


def digest_for(pupil: Pupil) -> str:
    return codes.digest_of(code_of(pupil))


def holders_of(code: str) -> PupilQuerySet:
    """The pupil whom this code signs in, if there is one."""
    return Pupil.objects.current().filter(card_digest=codes.digest_of(code), user__is_active=True)


def out_of_date(pupils: Iterable[Pupil]) -> list[Pupil]:
    """Those whose cards were made under another SECRET_KEY."""
    return [pupil for pupil in pupils if pupil.card_digest != digest_for(pupil)]


@transaction.atomic
def replace_card(*, pupil: Pupil, card_number: int) -> None:
    """`card_number` names the card to end, so that a double click ends only one."""
    pupil.card_number = card_number + 1
    ended = Pupil.objects.filter(pk=pupil.pk, card_number=card_number).update(
        card_number=pupil.card_number, card_digest=digest_for(pupil)
    )
    if ended:
        sign_out_everywhere([pupil.user])


@transaction.atomic
def renew_cards(*, school: School) -> None:
    school.lock()
    stale = out_of_date(school.pupils.select_for_update(no_key=True))
    for pupil in stale:
        pupil.card_digest = digest_for(pupil)
    Pupil.objects.bulk_update(stale, ["card_digest"], batch_size=500)
