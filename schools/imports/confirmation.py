"""What a preview hands to its confirmation: the three kept fields, and who was missing.

It travels in the form, so the server keeps nothing between the two. One signed, compressed field
holds any list that the reader accepts, and needs no checking again.
"""

from collections.abc import Sequence
from datetime import timedelta

from django.core import signing
from django.utils.translation import gettext as _

from games.errors import Refused
from schools.models import Pupil, School
from schools.rosters import RosterPupil

LASTS = timedelta(hours=12)


def seal(school: School, rows: Sequence[RosterPupil], missing: Sequence[Pupil]) -> str:
    kept = [(row.name, row.class_name, row.school_id) for row in rows]
    return signing.dumps([kept, [pupil.pk for pupil in missing]], salt=_salt(school), compress=True)


def unseal(school: School, sealed: str) -> tuple[list[RosterPupil], set[int]]:
    try:
        kept, missing = signing.loads(sealed, salt=_salt(school), max_age=LASTS)
    except signing.BadSignature:
        raise Refused(_("That preview is too old, so nothing was changed. Try again.")) from None
    return [RosterPupil(*fields) for fields in kept], set(missing)


def _salt(school: School) -> str:
    return f"schools.import.{school.pk}"
