"""Whether a key is this site's, judged by the cards and sign-ins that the lost one made."""

from collections.abc import Iterator

from django.core import signing
from django.db import connection

from accounts.models import Session
from accounts.sessions import SessionStore
from schools.cards import codes
from schools.models import Pupil


def key_is_wrong() -> bool:
    """Of the key in the settings. One match is enough, as some may date from an earlier key."""
    matches = list(_matches())
    return bool(matches) and not any(matches)


def _matches() -> Iterator[bool]:
    """The database may not have been migrated, so this reads only columns that 1.0 had."""
    tables = connection.introspection.table_names()
    if Pupil._meta.db_table in tables:
        for pk, number, digest in Pupil.objects.values_list("pk", "card_number", "card_digest"):
            yield digest == codes.digest_of(codes.code_for(pk, number))
    if Session._meta.db_table in tables:
        yield from map(_is_signed, Session.objects.values_list("session_data", flat=True))


def _is_signed(session_data: str) -> bool:
    try:
        signing.loads(session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
