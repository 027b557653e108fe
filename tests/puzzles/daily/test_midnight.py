from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from pytest_django.asserts import assertContains

from core.errors import Refused
from puzzles.daily import services
from puzzles.daily.players import games_of
from puzzles.daily.standing import standing_of
from puzzles.models import DailyGame
from tests.forms import browser, form_on
from tests.puzzles.daily.helpers import TODAY, TOMORROW, YESTERDAY, figures, guess, utc

SECOND = timedelta(seconds=1)
EARLIEST, LATEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"


def play(player, zone_name, now):
    """The date of the puzzle that they are given and finish, or None if there is none."""
    given = {"player": player, "zone": ZoneInfo(zone_name), "now": now}

    def step():
        return standing_of(list(games_of(player)), given["zone"], now).step

    try:
        game = services.make_guess(step=step(), text="1234", **given)
    except Refused:
        return None
    if not game.is_over(now):
        services.give_up(step=step(), **given)
    return game.secret_id


@pytest.mark.parametrize(
    ("zone", "day", "begins", "hours"),
    [
        ("Europe/London", "2027-06-10", "2027-06-09 23:00", 24),
        ("Europe/London", "2024-03-31", "2024-03-31 00:00", 23),
        ("Europe/London", "2024-10-27", "2024-10-26 23:00", 25),
        ("Asia/Kathmandu", "2027-12-31", "2027-12-30 18:15", 24),
        # Here the clocks change at midnight itself: it is skipped, and then it comes twice.
        ("America/Havana", "2024-03-10", "2024-03-10 05:00", 23),
        ("America/Havana", "2024-11-03", "2024-11-03 04:00", 25),
        ("America/Santiago", "2024-04-06", "2024-04-06 03:00", 25),
    ],
)
def test_the_puzzle_changes_at_the_players_midnight(ann, zone, day, begins, hours):
    day, begins = date.fromisoformat(day), utc(begins)
    ends = begins + timedelta(hours=hours)
    assert play(ann, zone, begins - SECOND) == day - timedelta(days=1)
    assert play(ann, zone, begins) == day
    assert standing_of(list(games_of(ann)), ZoneInfo(zone), begins).next_at == ends
    assert play(ann, zone, ends - SECOND) is None
    assert play(ann, zone, ends) == day + timedelta(days=1)


def test_changing_zone_again_and_again_brings_no_puzzle_sooner(ann):
    assert play(ann, "Europe/London", utc("2027-06-10 12:00")) == date(2027, 6, 10)
    for zone in EARLIEST, LATEST, "Asia/Tokyo", EARLIEST:
        assert play(ann, zone, utc("2027-06-10 22:59:59")) is None
    assert play(ann, EARLIEST, utc("2027-06-10 23:00")) == date(2027, 6, 11)
    # Nor does going back give a date that has been played, or one before it.
    for zone in LATEST, "Europe/London":
        assert play(ann, zone, utc("2027-06-11 10:30")) is None


@pytest.mark.parametrize(
    ("claimed", "at", "day"),
    [
        (EARLIEST, "09:59:59", 10),
        (EARLIEST, "10:00", 11),
        (LATEST, "10:00", 9),
        *((nonsense, "23:59", 10) for nonsense in ("Etc/GMT-24", "+23:59", "../UTC", "\0", "")),
    ],
)
def test_a_fresh_browser_gets_only_a_date_that_is_today_somewhere(clock, claimed, at, day):
    clock.move_to(utc(f"2027-06-10 {at}"))
    assert guess(browser(), "1234", time_zone=claimed).context["day"] == date(2027, 6, day)


def test_a_visitor_keeps_their_zone_and_cannot_change_it_for_tomorrows(clock):
    guess(visitor := browser(), YESTERDAY, TODAY, time_zone="America/New_York")
    clock.move_to(utc("2027-06-11 03:59"))
    token = form_on(visitor, "/daily/", "forget")[1]
    hop = {"step": "after 2027-06-10", "guess": "1234", "time_zone": EARLIEST}
    assertContains(visitor.post("/daily/", token | hop), "The next one is not out yet")
    clock.move_to(utc("2027-06-11 04:00"))
    assertContains(guess(visitor, TOMORROW), "Saturday 12 June at 00:00 (America/New York)")


def test_a_visitor_who_has_flown_west_is_told_why_there_is_no_new_puzzle(clock):
    guess(visitor := browser(), TODAY)
    clock.move_to(utc("2027-06-11 01:00"))
    path, form = form_on(visitor, "/daily/", "guess")
    fields = form | {"guess": "1234", "time_zone": "America/New_York"}
    onward = visitor.post(path, fields, headers={"HX-Request": "true"})["HX-Redirect"]
    assertContains(visitor.get(onward), "The next one is not out yet")


def test_an_account_plays_in_its_own_zone_whatever_is_sent(clock, ann):
    assertContains(guess(browser(ann), TODAY, time_zone=EARLIEST), "You cracked it")


def test_a_game_begun_before_midnight_is_finished_and_counts_for_its_date(clock):
    clock.move_to(utc("2027-06-10 23:59"))
    guess(visitor := browser(), "1234")
    clock.move_to(utc("2027-06-11 00:01"))
    assertContains(visitor.get("/daily/"), "You began this one before midnight")
    page = guess(visitor, TODAY)
    assertContains(page, "You cracked it in 2 guesses")
    assertContains(page, "Play today's puzzle")
    assert "2 days in a row" in guess(visitor, TOMORROW).context["to_share"]


def test_a_game_left_for_the_whole_of_the_next_day_is_not_cracked(clock):
    guess(visitor := browser(), "1234")
    clock.move_to(utc("2027-06-11 23:59:59"))
    path, form = form_on(visitor, "/daily/", "guess")
    clock.shift(SECOND)
    assert visitor.post(path, form | {"guess": TODAY}).context["history"] == []
    assert DailyGame.objects.get().guesses == ["1234"]
    assert (figures(visitor).played, figures(visitor).cracked) == (1, 0)
