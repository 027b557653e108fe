from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from accounts.models import User
from lobby.challenges.forms import ChallengeForm
from notifications import monitoring
from ops import environment
from tests.factories import PASSWORD, UserFactory
from tests.notifications.helpers import NOON, notify, post
from tests.smtp import deliver

pytestmark = pytest.mark.django_db

# Django's own check lets each of these through.
UNDELIVERABLE = [
    "aydın@example.org",
    "=?utf-8?q?ben?=@example.org",
    "anna@ｅxample.org",
    "anna@☃.example",
]


def sign_up(client, address):
    fields = {"username": "anna", "email": address, "password1": PASSWORD, "old_enough": "on"}
    return client.post(reverse("account_signup"), fields)


@pytest.mark.parametrize(
    ("typed", "on_the_wire"),
    [
        ("anna@straße.example", "anna@xn--strae-oqa.example"),
        ("Anna@Müller.example", "anna@xn--mller-kva.example"),
        ("o'neil+games@example.org", "o'neil+games@example.org"),
    ],
)
def test_mail_goes_to_the_address_that_was_typed(client, smtp, typed, on_the_wire):
    sign_up(client, typed)
    deliver()
    assert [envelope.rcpt_tos for envelope in smtp.envelopes] == [[on_the_wire]]
    assert f"\r\nTo: {on_the_wire}\r\n".encode() in smtp.raw[0]


@pytest.mark.parametrize("address", UNDELIVERABLE)
def test_an_address_that_cannot_be_delivered_is_refused_when_typed(client, address):
    assert "We cannot send email to that address" in sign_up(client, address).text
    assert not User.objects.exists()
    assert list(ChallengeForm({"opponent": address, "secret": "1234"}).errors) == ["opponent"]


@pytest.mark.parametrize("address", [*UNDELIVERABLE, "zoë@example.org"])
def test_a_stored_address_that_cannot_be_delivered_is_suppressed_unsent(smtp, address):
    user = UserFactory(email=address)
    notify(user)
    deliver(NOON)
    user.refresh_from_db()
    assert (smtp.raw, user.email_suppressed, monitoring.trouble(NOON)) == ([], True, None)


@pytest.mark.parametrize("stored", ["anna@müller.example", "anna@xn--mller-kva.example"])
@pytest.mark.parametrize("typed", ["anna@müller.example", "anna@xn--mller-kva.example"])
def test_either_spelling_of_a_domain_finds_the_account(client, smtp, stored, typed):
    UserFactory(email=stored)
    client.post(reverse("account_reset_password"), {"email": typed})
    deliver()
    assert len(smtp.to("anna@xn--mller-kva.example")) == 1


def test_the_senders_domain_is_kept_too(smtp, settings, monkeypatch):
    monkeypatch.setenv("DEFAULT_FROM_EMAIL", "Große Schule <games@straße.example>")
    settings.DEFAULT_FROM_EMAIL = environment.from_email(urlsplit(settings.SITE_URL))
    post("ann@example.org")
    deliver(NOON)
    assert smtp.envelopes[0].mail_from == "games@xn--strae-oqa.example"
    assert smtp.messages[0]["From"] == "Große Schule <games@xn--strae-oqa.example>"


def test_a_sender_with_an_accent_before_the_at_stops_start_up(settings, monkeypatch):
    monkeypatch.setenv("DEFAULT_FROM_EMAIL", "zoë@example.org")
    with pytest.raises(ImproperlyConfigured, match="no accents before the @"):
        environment.from_email(urlsplit(settings.SITE_URL))
