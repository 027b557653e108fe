"""What Microsoft 365 and Gmail answer, played by a local server."""

import re

import pytest
import time_machine

from notifications import monitoring, outbox, preferences
from notifications.models import Fault, OutgoingMail
from ops import worker
from tests.factories import UserFactory
from tests.notifications.helpers import DAY, HOUR, MINUTE, NOON, notify, stored

pytestmark = pytest.mark.django_db

SUBMISSION = "STOREDRV.Submission.Exception"
GMAIL_RATE_LIMIT = (
    "550-5.2.1 The user you are trying to contact is receiving mail at a rate that\r\n"
    "550-5.2.1 prevents additional messages from being delivered. For more\r\n"
    "550 5.2.1 information, go to https://support.google.com/mail/?p=ReceivingRatePerm - gsmtp"
)


def strict_health(client, now):
    worker.run_once(now)
    with time_machine.travel(now):
        return client.get("/healthz?strict").status_code


@pytest.mark.parametrize(
    "reply",
    [
        f"554 5.2.0 {SUBMISSION}:SendAsDeniedException.MapiExceptionSendAsDenied; Failed",
        f"554 5.2.0 {SUBMISSION}:SubmissionQuotaExceededException",
        f"554 5.2.2 mailbox full; {SUBMISSION}:QuotaExceededException.MapiExceptionQuotaExceeded",
        "554 5.2.2 mailbox full",
        "554 5.2.252 SendAsDenied; a@example.org not allowed to send as b@example.org",
        "550 5.2.251 Sender throttled due to continuous mailbox full errors.",
        "550 5.4.5 Daily sending quota exceeded. - gsmtp",
    ],
)
def test_a_refused_sender_is_our_fault_and_alerts_the_operator(ann, smtp, client, reply):
    operator = UserFactory(is_superuser=True)
    smtp.data_replies[ann.email] = reply
    notify(ann)
    worker.run_once(NOON)
    assert monitoring.trouble(NOON).detail == reply
    assert strict_health(client, NOON + 20 * MINUTE) == 503
    assert len(smtp.to(operator.email)) == 1
    assert not preferences.is_suppressed(ann.email)

    assert outbox.held_up_since("turn:") == NOON

    smtp.data_replies.clear()
    worker.run_once(NOON + 6 * DAY)
    assert len(smtp.to(ann.email)) == 1


@pytest.mark.parametrize(
    "reply",
    [
        "550 5.4.1 Recipient address rejected: Access denied. AS(201806281)",
        "550 5.4.1 [ann@example.org]: Recipient address rejected: Access denied",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup",
        "550-5.2.1 The email account that you tried to reach is\r\n550 5.2.1 inactive. - gsmtp",
        "550 5.2.1 The email account that you tried to reach is disabled. - gsmtp",
    ],
)
def test_an_unknown_user_is_suppressed_and_the_site_stays_healthy(ann, smtp, client, reply):
    smtp.recipient_replies[ann.email] = reply
    notify(ann)
    worker.run_once(NOON)
    assert (stored().status, preferences.is_suppressed(ann.email)) == ("failed", True)
    assert (strict_health(client, NOON + HOUR), monitoring.trouble(NOON + HOUR)) == (200, None)


@pytest.mark.parametrize("step", ["recipient_replies", "data_replies"])
@pytest.mark.parametrize(
    "reply",
    [
        GMAIL_RATE_LIMIT,
        "450 4.2.1 The user you are trying to contact is receiving mail too quickly. - gsmtp",
        "552 5.2.2 The email account that you tried to reach is over quota. - gsmtp",
    ],
)
def test_a_busy_or_full_mailbox_gets_its_mail_later(ann, smtp, client, step, reply):
    getattr(smtp, step)[ann.email] = reply
    notify(ann)
    assert strict_health(client, NOON + HOUR) == 200
    assert (stored().fault, preferences.is_suppressed(ann.email)) == (Fault.MAILBOX, False)
    getattr(smtp, step).clear()
    worker.run_once(NOON + 2 * HOUR)
    assert len(smtp.to(ann.email)) == 1


@pytest.mark.parametrize(
    ("step", "reply", "fault"),
    [
        ("recipient_replies", "550 5.4.1 Relay Access Denied", Fault.REFUSED),
        ("recipient_replies", "450 4.2.1 Peak SMTP relay limit exceeded", Fault.SERVER_DOWN),
        ("data_replies", "432 4.3.2 Concurrent connections limit exceeded.", Fault.SERVER_DOWN),
    ],
)
def test_a_limit_on_this_site_is_not_blamed_on_the_reader(ann, smtp, step, reply, fault):
    getattr(smtp, step)[ann.email] = reply
    notify(ann)
    worker.run_once(NOON)
    assert OutgoingMail.objects.held_up().get().fault == fault


def test_the_hosting_recipe_keeps_within_microsofts_three_connections(settings):
    recipe = (settings.BASE_DIR / "docs/hosting.md").read_text("utf-8")
    [instances] = re.findall(r"systemctl enable .*bulls-and-cows-worker@(\S+)", recipe)
    assert "--no-worker" in (settings.BASE_DIR / "deploy/bulls-and-cows.service").read_text()
    assert len(instances.split(",")) * worker.COURIERS <= 3
