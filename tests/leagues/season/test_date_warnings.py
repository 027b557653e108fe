"""The derby has three weekly matchdays, from Monday 4 January 2027."""

import pytest
import time_machine
from django.urls import reverse

from core.errors import Refused
from leagues.models import League
from leagues.season import calendars, date_warnings, dates, digest
from schools.leagues import guest_schools
from schools.settings.services import close_days
from tests import seasons
from tests.schools.factories import make_school
from tests.seasons import at, day

MORNING = at(0, 9)
OVERRUN = "The season's last day is Sun 24 Jan, but matchday 3 runs until Fri 29 Jan."
CLASH = "Elm Juniors is closed during matchday 3: Mon 18 Jan to Fri 22 Jan."


@pytest.fixture(autouse=True)
def _first_morning():
    with time_machine.travel(MORNING):
        yield


@pytest.fixture
def tight(derby, ann):
    """The derby, with no week to spare."""
    dates.move_last_day(league=derby, day=day(20), by=ann, reason="", now=MORNING)
    return derby


def close(school, first, last):
    close_days(school=school, first_day=day(first), last_day=day(last), reason="Flu", now=MORNING)


def warnings_of(league, now=MORNING):
    found = date_warnings.of_season(League.objects.get(pk=league.pk), now)
    return [str(each) for each in (found.overrun, *found.clashes) if each]


def words(response):
    return response.text.replace("&#x27;", "'")


def mailed(user, now):
    return [each.detail for each in digest.items_for(user, now) if "dates to check" in each.title]


def test_a_season_that_fits_has_no_warning(tight):
    assert warnings_of(tight) == []


def test_adding_a_break_warns_at_once_and_removing_it_clears_that(client, ann, tight):
    client.force_login(ann)
    week = {"first_day": day(7), "last_day": day(11), "reason": "Trip"}

    added = client.post(reverse("leagues:close_days", args=[tight.pk]), week, follow=True)
    assert OVERRUN in words(added)
    assert OVERRUN in words(client.get(reverse("leagues:dashboard", args=[tight.pk])))
    assert mailed(ann, at(1, 8)) == [OVERRUN]

    client.post(reverse("leagues:reopen_days", args=[tight.pk]), week)
    assert warnings_of(tight) == []


def test_the_hosts_teacher_is_told_which_matchdays_a_holiday_pushes_out(client, ann, oak, tight):
    client.force_login(ann)
    fortnight = {"first_day": day(7), "last_day": day(18), "reason": "Repairs"}

    saved = client.post(reverse("schools:holidays", args=[oak.pk]), fortnight, follow=True)

    assert (
        "Spring Cup: The season's last day is Sun 24 Jan,"
        " but matchdays 2 and 3 run on until Fri 5 Feb."
    ) in words(saved)


def test_a_pause_and_a_postponement_are_warned_of_too(ann, tight):
    fixture = tight.fixtures.filter(matchday__number=3).first()
    dates.postpone(fixture=fixture, day=day(21), by=ann, reason="Trip", now=MORNING)
    assert warnings_of(tight) == [OVERRUN]

    dates.pause(league=tight, by=ann, reason="Snow", now=MORNING)
    dates.resume(league=tight, by=ann, now=at(21, 9))
    assert "matchdays 1, 2 and 3 run on" in warnings_of(tight, at(21, 9))[0]


def test_a_league_with_no_closing_dates_is_warned_too(ann):
    league = seasons.publish(seasons.club_draft(ann, 4), ann, weeks=3, has_closing_dates=False)
    week = {"first_day": day(7), "last_day": day(11)}

    calendars.close_days(league=league, **week, by=ann, reason="Trip", now=MORNING)

    assert warnings_of(league) == [OVERRUN]


def test_taking_the_offered_last_day_ends_the_warning_and_is_logged(client, ann, oak, tight):
    close(oak, 7, 11)
    client.force_login(ann)
    url = reverse("leagues:last_day", args=[tight.pk])

    assert 'value="2027-01-29"' in client.get(url).text
    client.post(url, {"day": "2027-01-29"})

    assert warnings_of(tight) == []
    assert (tight.log.first().act, tight.log.first().detail) == ("last_day", "Fri 29 Jan")


def test_the_last_day_cannot_come_before_the_first(ann):
    with pytest.raises(Refused, match="will not have started"):
        dates.move_last_day(league=seasons.club(ann), day=day(-1), by=ann, reason="", now=at(-2))


def test_a_visitors_holiday_moves_nothing_and_is_offered_as_a_break(client, ann, elm, derby):
    close(elm, 14, 18)
    client.force_login(ann)

    page = words(client.get(reverse("leagues:dashboard", args=[derby.pk])))
    assert (CLASH in page, "Flu" in page) == (True, False)
    assert derby.matchdays.last().first_day == day(14)

    url = reverse("leagues:close_days", args=[derby.pk])
    assert f"{url}?first_day=2027-01-18&amp;last_day=2027-01-22" in page
    assert 'value="2027-01-22"' in client.get(url, {"last_day": "2027-01-22"}).text
    client.post(url, {"first_day": day(14), "last_day": day(18), "reason": "Elm is shut"})
    assert warnings_of(derby) == []


@pytest.mark.parametrize(("last_day_off", "closes_on"), [(0, 7), (4, 11), (11, 18)])
def test_a_visitors_fixtures_get_back_the_days_of_its_holiday(
    derby, oak, elm, last_day_off, closes_on
):
    close(elm, 0, last_day_off)
    fixtures = derby.fixtures.filter(matchday__number=1)
    at_home = fixtures.filter(first__school=oak.organisation_id, second__school=oak.organisation_id)
    visiting = fixtures.exclude(pk__in=at_home)

    seasons.tick(at(4, 17))
    assert not at_home.unsettled().exists()
    assert {(each.is_settled, each.closes_at) for each in visiting} == {(False, at(closes_on, 16))}

    seasons.tick(at(closes_on, 17))
    assert not visiting.unsettled().exists()


def test_postponing_the_visitors_fixtures_ends_the_warning(ann, elm, derby):
    close(elm, 14, 18)

    for fixture in derby.fixtures.filter(matchday__number=3):
        dates.postpone(fixture=fixture, day=day(21), by=ann, reason="Elm is shut", now=MORNING)

    assert warnings_of(derby) == []


def test_a_visitors_holiday_is_no_clash_when_the_league_rests_or_has_ended(oak, elm, derby):
    close(oak, 7, 11)
    close(elm, 5, 13)
    close(elm, 35, 39)

    assert warnings_of(derby) == []


def test_the_visitors_teacher_is_told_and_a_third_school_is_not(client, ann, ben, olga, elm, derby):
    invitation = guest_schools.invite(league=derby, by=ann, now=MORNING)
    ash = make_school(olga, "Ash Primary")
    guest_schools.accept(invitation=invitation, school=ash, by=olga, now=MORNING)
    week = {"first_day": day(14), "last_day": day(18), "reason": "Flu"}
    organise = reverse("leagues:dashboard", args=[derby.pk])

    client.force_login(ben)
    assert CLASH in client.post(reverse("schools:holidays", args=[elm.pk]), week, follow=True).text
    assert CLASH in client.get(organise).text
    client.force_login(olga)
    assert CLASH not in client.get(organise).text


def test_the_mail_tells_organisers_of_a_visitors_holiday_from_a_week_before(ann, ben, elm, derby):
    close(elm, 14, 18)

    assert [mailed(ann, at(4, 8)), mailed(ann, at(7, 8)), mailed(ben, at(7, 8))] == [
        [],
        [CLASH],
        [],
    ]


def test_the_preview_shows_a_visitors_holiday_before_publishing(client, ann, ben, oak, elm):
    draft = seasons.school_draft(oak, ann)
    seasons.bring_in(draft, ann, elm, ben)
    seasons.set_dates(draft, ann)
    close(elm, 14, 18)
    client.force_login(ann)

    assert CLASH in client.get(reverse("leagues:preview", args=[draft.pk])).text
