from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import OpenDays, deadline, open_time

LONDON = ZoneInfo("Europe/London")
SCHOOL = OpenDays(LONDON, frozenset(range(5)), frozenset({date(2027, 5, 3)}))


def london(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON).astimezone(UTC)


@pytest.mark.parametrize(
    ("start", "due", "hours"),
    [("2027-03-26 16:00", "2027-03-29 16:00", 71), ("2027-10-29 16:00", "2027-11-01 16:00", 73)],
)
def test_four_oclock_stays_four_oclock_across_a_clock_change(start, due, hours):
    end = deadline(london(start), timedelta(days=3), OpenDays(LONDON))

    assert (end, end - london(start)) == (london(due), timedelta(hours=hours))


@pytest.mark.parametrize(
    ("start", "due"),
    [("2027-03-27 01:30", "2027-03-28 01:30Z"), ("2027-10-30 01:30", "2027-10-31 01:30Z")],
)
def test_a_time_that_is_skipped_or_repeated_falls_at_the_later_moment(start, due):
    assert deadline(london(start), timedelta(days=1), OpenDays(LONDON)) == datetime.fromisoformat(
        due
    )


def test_five_days_from_wednesday_skip_the_weekend_and_the_holiday():
    assert deadline(london("2027-04-28 10:00"), timedelta(days=5), SCHOOL) == london(
        "2027-05-06 10:00"
    )


def test_a_clock_started_on_a_closed_day_waits_for_the_next_open_one():
    assert deadline(london("2027-05-01 10:00"), timedelta(days=1), SCHOOL) == london(
        "2027-05-05 00:00"
    )


def test_a_deadline_is_rounded_up_to_the_minute_that_is_shown():
    assert deadline(london("2027-01-04 10:00:01"), timedelta(days=1), SCHOOL) == london(
        "2027-01-05 10:01"
    )


def test_a_calendar_with_no_open_weekday_is_refused():
    with pytest.raises(ValueError, match="at least one open weekday"):
        OpenDays(weekdays=frozenset())


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, 365 * 86400), st.integers(1, 14 * 86400))
def test_a_deadline_is_on_an_open_day_and_gives_the_whole_allowance(offset, seconds):
    start = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(seconds=offset)
    allowance = timedelta(seconds=seconds)

    due = deadline(start, allowance, SCHOOL)

    assert SCHOOL.is_open(SCHOOL.day_of(due))
    assert allowance <= open_time(start, due, SCHOOL) < allowance + timedelta(minutes=1)
