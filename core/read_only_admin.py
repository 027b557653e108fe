"""The base of every read-only admin."""

from typing import Any, ClassVar

from django.http import HttpRequest


class ReadOnly:
    """Rows are never added, edited or deleted by hand, and are filtered only as the list offers."""

    allowed_lookups: ClassVar[tuple[str, ...]] = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django takes fields typed into the address as filters, which would spell out hidden ones.
        return lookup in self.allowed_lookups
