from datetime import UTC, date, datetime

import pytest

from games.practice.services import start_practice
from games.rules import Options, Variant
from games.solver import Level
from tests.games_played import MONDAY

pytestmark = pytest.mark.usefixtures("monday")


@pytest.fixture
def monday(time_machine):
    time_machine.move_to(MONDAY)


def save(teacher, school, **changes):
    fields = {"name": "Oak", "time_zone": "Europe/London", "weekdays": [0, 2], **changes}
    response = teacher.post(f"/schools/{school.pk}/settings/", fields)
    school.refresh_from_db()
    return response


def days_off(school):
    return [each.day for each in school.calendar.days_off.all()]


def test_pupils_follow_the_schools_time_zone(teacher, school, amara):
    save(teacher, school, time_zone="Asia/Tokyo")
    assert (school.calendar.weekdays, amara.user.time_zone) == ([0, 2], "Asia/Tokyo")


def test_close_today_means_today_at_the_school(teacher, school, time_machine):
    save(teacher, school, time_zone="Asia/Tokyo")
    time_machine.move_to(datetime(2027, 1, 4, 23, tzinfo=UTC))
    teacher.post(f"/schools/{school.pk}/holidays/today/")
    assert days_off(school) == [date(2027, 1, 5)]


def test_reopening_a_holiday_keeps_the_days_that_have_passed(teacher, school, time_machine):
    days = {"first_day": "2027-01-04", "last_day": "2027-01-08"}
    page = teacher.post(f"/schools/{school.pk}/holidays/", days, follow=True)
    assert "Mon 4 Jan 2027 – Fri 8 Jan 2027" in page.text
    time_machine.move_to(datetime(2027, 1, 5, 12, tzinfo=UTC))
    teacher.post(f"/schools/{school.pk}/holidays/reopen/", days)
    assert days_off(school) == [date(2027, 1, 4)]


@pytest.mark.parametrize(
    ("first", "last", "message"),
    [
        ("2027-02-10", "2027-02-01", "Swap them round"),
        ("2026-02-10", "", "That day has passed"),
        ("2027-02-01", "9999-12-31", "Check the year"),
        ("2027-02-01", "2028-02-05", "can last 120 days"),
    ],
)
def test_an_unlikely_holiday_is_refused(teacher, school, first, last, message):
    page = teacher.post(f"/schools/{school.pk}/holidays/", {"first_day": first, "last_day": last})
    assert message in page.text
    assert days_off(school) == []


def test_blocked_words_reach_lessons_and_practice(teacher, school, class_4b, amara, start_lesson):
    save(teacher, school, blocked_words="Slug,  worm\nslug")
    lesson = start_lesson(class_4b, variant=Variant.WORDS)
    options = Options(variant=Variant.WORDS)
    practice = start_practice(
        player=amara.user, options=options, level=Level.EASY, moves_first=True, now=MONDAY
    )
    assert lesson.pairings.get().game.blocked_words == practice.blocked_words == ["slug", "worm"]


def test_a_blocked_word_must_have_four_letters(teacher, school):
    assert "“snail” is not four letters" in save(teacher, school, blocked_words="slug snail").text
