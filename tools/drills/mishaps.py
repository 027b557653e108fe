"""The pages that nobody is meant to be led to."""

import sqlite3
from collections.abc import Iterator
from unittest.mock import patch

from django.db import OperationalError
from django.middleware.common import CommonMiddleware
from django.test import Client, override_settings
from django.urls import reverse

from presses import ledger
from presses.models import Press
from tools.drills.crawl import HOST, Answer, Visitor
from tools.drills.posts import send


def mishaps(visitor: Visitor) -> Iterator[Answer]:
    """`visitor` is not signed in."""
    home, sign_up = reverse("lobby:home"), reverse("account_signup")
    client = Client(headers=HOST, enforce_csrf_checks=True, raise_request_exception=False)
    yield Answer.of(client.get(home, headers={"host": "not a host"}), is_staged=True)
    yield Answer.of(client.post(sign_up), is_staged=True)
    with patch.object(CommonMiddleware, "process_request", side_effect=OperationalError):
        response = client.get(home)
    yield Answer.of(response, is_staged=True)
    with patch.object(ledger, "claim", return_value=Press()):  # A first press that is slow.
        yield send(visitor, sign_up, {"csrfmiddlewaretoken": ["pressed twice"]})
    yield Answer.of(client.get(home, {"page": "1" * 6000}), is_staged=True)
    no_room = sqlite3.OperationalError()
    no_room.sqlite_errorcode = sqlite3.SQLITE_FULL
    with patch.object(CommonMiddleware, "process_request", side_effect=no_room):
        response = client.post(home, {"guess": "1234"})
    yield Answer.of(response, is_staged=True)
    with override_settings(ACCOUNT_SIGNUP_ENABLED=False):
        for path in (home, sign_up, *visitor.paths):
            yield Answer.of(client.get(path), is_staged=True)
    yield send(visitor, reverse("account_reset_password"), {"email": [""]}, times=101)
