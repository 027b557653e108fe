"""Telling the home pages of those whom an invitation reaches."""

from collections.abc import Iterable

from accounts.models import User
from accounts.topics import affairs_of
from core.live.changes import announce


def refresh_pages_at(addresses: Iterable[str]) -> None:
    """Whoever has confirmed one of these addresses sees what was sent to it."""
    stored = [address.lower() for address in addresses if address]
    owners = User.objects.filter(email__in=stored, email_verified=True)
    announce(*map(affairs_of, owners.values_list("pk", flat=True)))
