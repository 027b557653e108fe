"""Fixtures whose dates an organiser has changed before they open."""

from leagues.season import calendars, dates, opening, worker
from tests import seasons
from tests.seasons import BEFORE, at, day, tick


def dates_of(fixture):
    fixture.refresh_from_db()
    return fixture.opens_at, fixture.closes_at


def extended(ann, to, **chosen):
    league = seasons.publish(seasons.club_draft(ann, 4), ann, **chosen)
    fixture = league.fixtures.first()
    dates.extend(fixture=fixture, day=day(to), by=ann, reason="A trip", now=BEFORE)
    return fixture


def close(league, first, last, by):
    days = {"first_day": day(first), "last_day": day(last)}
    calendars.close_days(league=league, **days, by=by, reason="Holiday", now=BEFORE)


def test_a_postponed_fixture_keeps_its_five_days_when_its_week_becomes_a_holiday(ann):
    league = seasons.club(ann)
    fixture = league.fixtures.first()
    dates.postpone(fixture=fixture, day=day(21), by=ann, reason="A trip", now=BEFORE)

    close(league, 21, 25, ann)

    assert dates_of(fixture) == (at(28, 8), at(32, 16))


def test_a_fixture_with_more_time_still_waits_for_its_matchday_and_opens_with_it(ann):
    fixture = extended(ann, 9, opens_by_itself=False)
    tick(at(0, 8))
    assert not fixture.league.fixtures.open().exists()

    opening.open_matchday(matchday=fixture.matchday, by=ann, now=at(0, 9))

    assert fixture.league.fixtures.open().count() == 2
    assert dates_of(fixture) == (at(0, 9), at(9, 16))


def test_a_fixture_with_more_time_is_postponed_with_its_matchday(ann):
    fixture = extended(ann, 15)
    move = {"matchday": fixture.matchday, "by": ann, "reason": "Exams", "now": BEFORE}

    dates.postpone_matchday(day=day(7), **move)
    assert dates_of(fixture) == (at(7, 8), at(15, 16))

    dates.postpone_matchday(day=day(14), **move)
    assert dates_of(fixture) == (at(14, 8), at(18, 16))


def test_a_chosen_closing_day_that_becomes_a_holiday_moves_to_the_next_playing_day(ann):
    fixture = extended(ann, 9)

    close(fixture.league, 9, 9, ann)

    assert dates_of(fixture) == (at(0, 8), at(10, 16))


def test_downtime_is_given_back_to_the_one_closing_date_in_a_league_with_none(ann):
    fixture = extended(ann, 1, has_closing_dates=False)
    tick(at(0, 8))

    worker.run(at(2, 8))

    assert dates_of(fixture) == (at(0, 8), at(3, 16))
