"""Keeps the demo away from a real site. It is entered before any setting is read."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

REAL_SITES_VARIABLES = (
    "DATABASE_URL",
    "DEFAULT_FROM_EMAIL",
    "EMAIL_URL",
    "GOOGLE_CLIENT_ID",
    "GOOGLE_CLIENT_SECRET",
    "INBOX_URL",
    "MICROSOFT_CLIENT_ID",
    "MICROSOFT_CLIENT_SECRET",
    "MICROSOFT_TENANT",
    "OPEN_PLAY",
    "REPLY_ADDRESS",
    "SECRET_KEY",
    "SIGNUP_OPEN",
    "SITE_URL",
    "TRUSTED_PROXIES",
    "TURN_MAIL_DELAY",
    "WEB_PROCESSES",
)


def is_asked_for(arguments: Sequence[str]) -> bool:
    """argparse takes `--dem` for `--demo`, so this must too."""
    command, *options = arguments or [""]
    return command == "serve" and any(
        option.startswith("--d") and "--demo".startswith(option) for option in options
    )


@contextmanager
def entered() -> Iterator[None]:
    """Point this process and its children at a new data folder, and delete it afterwards."""
    with tempfile.TemporaryDirectory(
        prefix="bulls-and-cows-demo-", ignore_cleanup_errors=True
    ) as folder:
        for name in REAL_SITES_VARIABLES:
            os.environ.pop(name, None)
        os.environ.update(DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.demo_settings")
        yield
