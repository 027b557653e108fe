"""The single-use link that makes the first administrator, so that no default password exists."""

import hashlib
import secrets

from django.db.models import QuerySet

from accounts.models import SetupToken, User


def issue_token() -> str | None:
    """A token that replaces any earlier one, or None if there is an administrator."""
    if _administrator_exists():
        SetupToken.objects.all().delete()
        return None
    token = secrets.token_urlsafe(24)
    SetupToken.objects.update_or_create(id=1, defaults={"digest": _digest(token)})
    return token


def is_usable(token: str) -> bool:
    return _matching(token).exists() and not _administrator_exists()


def use_up(token: str) -> bool:
    """True for exactly one caller, whose transaction must go on to make the administrator."""
    deleted, _ = _matching(token).delete()
    return deleted == 1 and not _administrator_exists()


def _administrator_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _matching(token: str) -> QuerySet[SetupToken]:
    return SetupToken.objects.filter(digest=_digest(token))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
