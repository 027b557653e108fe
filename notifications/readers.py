from typing import Any, Protocol
from zoneinfo import ZoneInfo


class Reader(Protocol):
    """All that this app knows of a user."""

    @property
    def pk(self) -> Any: ...

    @property
    def email(self) -> str: ...

    @property
    def email_verified(self) -> bool: ...

    @property
    def is_active(self) -> bool: ...

    @property
    def zone(self) -> ZoneInfo: ...


def can_be_mailed(user: Reader) -> bool:
    return bool(user.is_active and user.email and user.email_verified)
