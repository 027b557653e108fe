from typing import Any

from allauth.account.models import EmailAddress

from accounts import hooks
from accounts.models import User
from notifications import preferences


def everything_about(user: User) -> dict[str, Any]:
    addresses = EmailAddress.objects.filter(user=user).order_by("pk")
    sections: dict[str, Any] = {
        "account": {
            "username": user.username,
            "addresses": list(addresses.values("email", "verified", "primary")),
            "time_zone": user.time_zone,
            "joined": user.date_joined.isoformat(),
            "last_signed_in": user.last_login.isoformat() if user.last_login else None,
            "groups": sorted(user.groups.values_list("name", flat=True)),
        },
        "mail": preferences.export(user),
    }
    for export_person in hooks.export_person:
        sections |= export_person(user)
    return sections
