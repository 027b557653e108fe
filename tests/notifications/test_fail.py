import smtplib

import pytest
from aiosmtpd.smtp import AuthResult

from notifications import hooks, outbox, preferences
from notifications.delivery.failures import classify
from notifications.hooks import Kind, Reach
from notifications.models import Fault, Mode, OutgoingMail, Preference
from ops.worker import run_once
from tests.factories import UserFactory
from tests.notifications.helpers import DAY, HOUR, MINUTE, NOON, notify, post, stored
from tests.smtp import deliver, text_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("550 5.1.1 <spam@example.org>: User unknown in local table", Fault.NO_SUCH_ADDRESS),
        ("550 <sender@example.org> no such user here", Fault.NO_SUCH_ADDRESS),
        ("550 User <ann@example.org> unknown", Fault.NO_SUCH_ADDRESS),
        ("550 Requested action not taken: mailbox unavailable", Fault.NO_SUCH_ADDRESS),
        ("550 Unrouteable address", Fault.NO_SUCH_ADDRESS),
        ("556 5.1.10 Null MX", Fault.NO_SUCH_ADDRESS),
        ("450 4.1.1 Address not verified yet", Fault.MAILBOX),
        ("452 4.2.2 Over quota", Fault.MAILBOX),
        ("552 Mailbox full", Fault.MAILBOX),
        ("550 5.1.1 Sender address rejected: User unknown", Fault.REFUSED),
        ("550 5.7.1 Mailbox unavailable", Fault.REFUSED),
        ("550 Mailbox unavailable: your host is blocked", Fault.REFUSED),
        ("554 Relay access denied", Fault.REFUSED),
        ("530 5.7.0 Authentication required", Fault.REFUSED),
        ("550 No", Fault.REFUSED),
        ("451 4.3.0 Local error", Fault.SERVER_DOWN),
        ("450 4.7.1 Greylisted", Fault.SERVER_DOWN),
        ("421 4.2.1 Closing the channel", Fault.SERVER_DOWN),
    ],
)
def test_a_refused_recipient_is_blamed_on_the_right_party(reply, fault):
    refusal = {"ann@example.org": (int(reply[:3]), reply[4:].encode())}
    assert classify(smtplib.SMTPRecipientsRefused(refusal)).fault == fault


def test_mail_outlasts_a_server_that_is_down_for_days(ann, smtp):
    smtp.stop()
    notify(ann)
    for days in range(7):
        deliver(NOON + days * DAY)
    assert outbox.held_up_since("turn:g1:") == NOON
    assert outbox.held_up_since("turn:G1:") is None
    smtp.start()
    deliver(NOON + 7 * DAY)
    deliver(NOON + 8 * DAY)
    assert [message["Message-ID"] for message in smtp.messages] == [stored().message_id]
    assert outbox.held_up_since("turn:g1:") is None


def test_mail_that_nobody_wants_is_not_held_up(ann, smtp):
    smtp.stop()
    Preference.objects.create(user=ann, mode=Mode.NONE)
    notify(ann)
    deliver(NOON)
    assert outbox.held_up_since("turn:") is None


def test_waits_double_up_to_an_hour(ann, smtp):
    smtp.data_replies[ann.email] = "451 4.3.0 Try later"
    notify(ann)
    now = NOON
    for longest in [30, 60, 120, 240, 480, 960, 1920, 3600, 3600]:
        deliver(now)
        assert 0.8 * longest <= (stored().next_attempt_at - now).total_seconds() <= longest
        now = stored().next_attempt_at


def test_a_full_mailbox_is_tried_for_five_days_and_stops_no_clock(ann, smtp):
    smtp.recipient_replies[ann.email] = "452 4.2.2 Over quota"
    notify(ann)
    deliver(NOON)
    deliver(NOON + 4 * DAY)
    assert stored().status == "waiting"
    assert outbox.held_up_since("turn:") is None
    deliver(NOON + 5 * DAY)
    assert stored().status == "failed"
    assert not preferences.is_suppressed(ann.email)


def test_a_timeout_is_retried_with_the_same_message_id(ann, ben, smtp, settings):
    settings.EMAIL_TIMEOUT = 0.5
    smtp.hangs_for.add(ann.email)
    notify(ann)
    notify(ben, "behind")
    deliver(NOON)
    assert (stored().fault, stored("behind").status) == (Fault.SERVER_DOWN, "sent")
    smtp.hangs_for.clear()
    deliver(NOON + MINUTE)
    assert [message["Message-ID"] for message in smtp.to(ann.email)] == [stored().message_id] * 2


def test_an_unknown_recipient_is_suppressed_until_that_is_lifted(ann, smtp, monkeypatch):
    told = []
    monkeypatch.setattr(hooks, "address_suppressed", [told.append])
    smtp.recipient_replies[ann.email] = "550 5.1.1 User unknown"
    notify(ann, "1")
    notify(ann, "2")
    deliver(NOON)
    assert (stored("1").status, stored("2").status) == ("failed", "dropped")
    assert told == ["ann@example.org"]
    assert preferences.is_suppressed("ANN@example.org")

    smtp.recipient_replies.clear()
    post(ann.email, sensitive=True)
    deliver(NOON)
    preferences.lift_suppression(ann.email)
    notify(ann, "3")
    deliver(NOON)
    assert [message["Subject"] for message in smtp.messages] == ["Hello", "Game with ben"]


@pytest.mark.filterwarnings("ignore:.*(AUTH|login_data)")
def test_a_refused_login_alerts_the_operator_and_suppresses_nobody(ann, smtp, settings, caplog):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"right", handled=False)

    smtp.stop()
    smtp.start(authenticator=check, auth_require_tls=False)
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", "wrong"
    operator = UserFactory(is_superuser=True)
    notify(ann)
    run_once(NOON)
    run_once(NOON + MINUTE)
    assert "refused our login or the message: 535" in caplog.text
    assert not preferences.is_suppressed(ann.email)

    settings.EMAIL_HOST_PASSWORD = "right"
    run_once(NOON + HOUR)
    [alert] = smtp.to(operator.email)
    assert "535 5.7.8" in text_of(alert)
    assert len(smtp.to(ann.email)) == 1


def test_a_short_outage_alerts_nobody_but_a_long_one_does(ann, smtp):
    UserFactory(is_superuser=True)
    smtp.stop()
    notify(ann)
    alerts = OutgoingMail.objects.filter(kind="mail_trouble")
    for minutes, expected in [(0, 0), (9, 0), (10, 1), (60, 1)]:
        run_once(NOON + minutes * MINUTE)
        assert alerts.count() == expected


@pytest.mark.django_db(transaction=True)
def test_bad_messages_hold_up_nothing_else(ann, ben, smtp, monkeypatch):
    def bad_query(mail, now):
        OutgoingMail.objects.create(key=mail.key)

    monkeypatch.setitem(hooks.kinds, "buggy", Kind(bad_query, Reach.ALWAYS))
    smtp.data_replies["spam@example.org"] = "554 5.7.1 We dislike http://site/reset/abc"
    notify(ann, "buggy", kind="buggy")
    notify(ann, "unheard of", kind="unheard of")
    post("two@example.org\nBcc: x@example.org", key="malformed")
    post("spam@example.org", key="spam")
    notify(ben)
    deliver(NOON)
    assert [message["To"] for message in smtp.messages] == ["ben@example.org"]
    assert dict(OutgoingMail.objects.waiting().values_list("key", "detail")) == {
        "buggy": "IntegrityError",
        "unheard of": "KeyError",
        "malformed": "ValueError",
        "spam": "554 5.7.1 We dislike [link]",
    }


def test_after_three_timeouts_the_queue_is_marked_held_up_without_more_waiting(smtp, settings):
    settings.EMAIL_TIMEOUT = 0.3
    for number in range(6):
        smtp.hangs_for.add(f"{number}@example.org")
        post(f"{number}@example.org")
    deliver(NOON)
    assert len(smtp.raw) <= 3
    assert OutgoingMail.objects.held_up().count() == 6
