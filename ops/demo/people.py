"""The demo's accounts, and what is printed about them."""

import string
from dataclasses import dataclass, field
from datetime import datetime

from allauth.account.models import EmailAddress
from django.utils.crypto import get_random_string

from accounts.models import User

EASY_TO_READ = "".join(sorted(set(string.ascii_lowercase) - set("ilo")))


@dataclass
class Person:
    user: User
    password: str = field(repr=False)
    """For a pupil, the code on their card."""
    role: str
    pages: dict[str, str] = field(default_factory=dict)
    """The paths worth opening, by what they show."""


def sign_up(username: str, role: str, now: datetime, **flags: bool) -> Person:
    password = "-".join(get_random_string(4, EASY_TO_READ) for _ in range(3))
    address = f"{username}@example.org"
    user = User.objects.create_user(
        username, address, password, email_verified=True, date_joined=now, **flags
    )
    EmailAddress.objects.create(user=user, email=address, primary=True, verified=True)
    return Person(user, password, role)
