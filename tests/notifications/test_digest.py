import re
from datetime import UTC, datetime

import pytest
import time_machine

from notifications import digests, hooks
from notifications.hooks import DigestItem
from notifications.models import OutgoingMail, Preference
from notifications.preferences import PreferenceForm, preference_for
from ops.worker import run_once
from tests.notifications.helpers import DAY, HOUR, MINUTE, NOON
from tests.smtp import text_of

EVENING = NOON + 6 * HOUR


def choose(user, hour, at, mode="digest"):
    with time_machine.travel(at, tick=False):
        PreferenceForm({"mode": mode, "digest_hour": hour}, instance=preference_for(user)).save()


def titles(message):
    return re.findall(r"^\* (.*)", text_of(message), re.MULTILINE)


@pytest.fixture
def items(ann):
    """What Ann's digest, at 18:00, has to tell."""
    choose(ann, 18, at=NOON)
    items = [DigestItem("Game with ben", "Your turn", "/game/g1/")]
    hooks.digest_items.append(lambda user, now: items)
    return items


def test_the_digest_waits_for_its_hour_and_a_second_run_adds_nothing(items, smtp):
    run_once(EVENING - MINUTE)
    assert smtp.messages == []
    run_once(EVENING)
    Preference.objects.update(next_digest_check_at=None)  # As a second worker would find it.
    run_once(EVENING)
    run_once(EVENING + 3 * HOUR)
    assert len(smtp.messages) == 1


def test_after_days_of_downtime_there_is_one_digest(items, smtp):
    run_once(EVENING + 3 * DAY + 9 * HOUR)
    assert len(smtp.messages) == 1
    run_once(EVENING + 4 * DAY)
    assert len(smtp.messages) == 2


def test_a_late_digest_gives_way_to_one_that_is_nearly_due(items, smtp):
    run_once(EVENING + 23 * HOUR)
    run_once(EVENING + DAY)
    assert len(smtp.messages) == 1


def test_digests_do_not_pile_up_behind_a_dead_server_and_lose_no_news(items, smtp):
    items[:] = [DigestItem("You won", "", "/", happened_at=NOON + HOUR)]
    smtp.stop()
    for days in range(3):
        run_once(EVENING + days * DAY)
    smtp.start()
    run_once(EVENING + 2 * DAY + 2 * HOUR)
    assert [titles(message) for message in smtp.messages] == [["You won"]]


def test_the_most_urgent_game_is_first_and_news_is_told_once(items, smtp):
    items += [
        DigestItem("You won", "", "/", happened_at=NOON + HOUR),
        DigestItem("Old news", "", "/", happened_at=NOON - HOUR),
        DigestItem("Later", "", "/", due=NOON + 3 * DAY),
        DigestItem("Tom & Jo", "", "/", due=NOON + 2 * DAY),
    ]
    run_once(EVENING)
    run_once(EVENING + DAY)
    first, second = smtp.messages
    assert titles(first) == ["Tom & Jo", "Later", "Game with ben", "You won"]
    assert titles(second) == ["Tom & Jo", "Later", "Game with ben"]
    assert "Time runs out on Thu 14 Jan, 12:00 (UTC)." in text_of(first)


def test_with_nothing_to_tell_there_is_no_mail(items, mailoutbox):
    items.clear()
    run_once(EVENING)
    assert mailoutbox == []


def test_a_later_hour_brings_no_second_digest_that_day(ann, items, mailoutbox):
    run_once(EVENING)
    choose(ann, 20, at=EVENING + HOUR)
    run_once(EVENING + 2 * HOUR)
    assert len(mailoutbox) == 1


def test_a_new_time_zone_moves_the_next_digest(ann, items, mailoutbox):
    run_once(NOON)
    ann.time_zone = "Europe/Athens"
    ann.save()
    run_once(EVENING - 2 * HOUR)
    assert len(mailoutbox) == 1


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (datetime(2027, 3, 26, 12, tzinfo=UTC), ["27 01:00", "28 01:00", "29 00:00"]),
        (datetime(2027, 10, 29, 12, tzinfo=UTC), ["30 00:00", "31 00:00", "01 01:00"]),
    ],
    ids=["an hour that is skipped", "an hour that comes twice"],
)
def test_one_digest_a_day_while_the_clocks_change(ann, start, expected):
    ann.time_zone = "Europe/Paris"
    ann.save()
    choose(ann, 2, at=start)
    for hours in range(72):
        digests.queue_due(start + hours * HOUR)
    queued = OutgoingMail.objects.order_by("created_at")
    assert [f"{mail.created_at:%d %H:%M}" for mail in queued] == expected


def test_the_form_refuses_an_hour_that_is_not_on_the_clock(ann):
    form = PreferenceForm({"mode": "digest", "digest_hour": 24}, instance=preference_for(ann))
    assert list(form.errors) == ["digest_hour"]
