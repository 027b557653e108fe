from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from games.rules import OpenDays
from leagues.rules.timetable import Rhythm, Timetable

LONDON = ZoneInfo("Europe/London")


def school(*days_off, rhythm=Rhythm.WEEKLY):
    """Days are of March 2027, which starts on a Monday. The clocks change on the 28th."""
    closed = frozenset(march(day) for day in days_off)
    return Timetable(OpenDays(LONDON, frozenset(range(5)), closed), rhythm)


def march(day):
    return date(2027, 3, 1) + timedelta(day - 1)


def at(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=LONDON)


def days(windows):
    return [(window.first_day.day, window.last_day.day) for window in windows]


def test_a_week_off_has_no_matchday():
    assert days(school(8, 9, 10, 11, 12).windows(march(1), march(21))) == [(1, 5), (15, 19)]


def test_a_matchday_opens_and_closes_on_open_days():
    assert days(school(1, 12).windows(march(1), march(14))) == [(2, 5), (8, 11)]


def test_a_short_week_joins_the_next_and_a_short_last_week_is_not_used():
    assert days(school().windows(march(4), march(23))) == [(4, 12), (15, 19)]


def test_daily_and_fortnightly_matchdays():
    daily, fortnightly = school(5, rhythm=Rhythm.DAILY), school(rhythm=Rhythm.FORTNIGHTLY)

    assert days(daily.windows(march(4), march(8))) == [(4, 4), (8, 8)]
    assert days(fortnightly.windows(march(1), march(28))) == [(1, 12), (15, 26)]


def test_a_new_holiday_pushes_matchdays_back_only_as_far_as_it_must():
    placed = school(1, 2, 3, 4, 5).place([march(1), march(8), march(29)])

    assert days(placed) == [(8, 12), (15, 19), (29, 2)]


def test_four_oclock_stays_four_oclock_across_a_clock_change():
    assert school().closing(march(26)) == datetime(2027, 3, 26, 16, tzinfo=UTC)
    assert school().closing(march(29)) == datetime(2027, 3, 29, 15, tzinfo=UTC)


def test_a_closing_date_falls_no_sooner_than_three_open_days_after_a_replay():
    assert school().closing_after_replay(at(5, 16), at(4, 10)) == at(9, 16)
    assert school().closing_after_replay(at(5, 16), at(2, 16)) == at(5, 16)


def test_a_pause_gives_its_open_time_back():
    assert school().closing_after_pause(at(5, 16), at(3, 16), at(15, 9)) == at(17, 16)
    assert school().closing_after_pause(at(5, 16), at(3, 9), at(3, 9, 5)) == at(5, 16)


def test_downtime_moves_a_closing_date_only_if_it_cost_a_day_or_the_date_itself():
    assert school().closing_after_downtime(at(5, 16), at(4, 17), at(5, 8)) == at(5, 16)
    assert school().closing_after_downtime(at(5, 16), at(5, 15), at(6, 8)) == at(8, 16)
    assert school().closing_after_downtime(at(5, 16), at(2, 9), at(4, 9)) == at(9, 16)


def test_a_snow_day_moves_a_closing_date_by_one_open_day():
    assert school(3).closing_moved_from(school(), at(5, 16), at(3, 7)) == at(8, 16)
    assert school().closing_moved_from(school(3), at(8, 16), at(3, 8)) == at(8, 16)
