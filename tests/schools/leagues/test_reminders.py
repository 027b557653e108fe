from datetime import timedelta
from functools import partial

import pytest

from games.services import outages
from leagues.models import League
from leagues.season import dates
from leagues.season.idle_teams import idle_teams
from notifications.models import OutgoingMail
from schools.leagues import reminders
from tests import seasons
from tests.factories import UserFactory
from tests.games_played import worker_has_been_running
from tests.races import at_once
from tests.schools.factories import browser_of
from tests.seasons import at
from tests.smtp import deliver, text_of


def waits(now):
    league = League.objects.get()
    worker_has_been_running(now)
    return [each.waited for each in idle_teams(league, league.fixtures.open().named(), now)]


def mailed(smtp):
    deliver()
    return [each for each in smtp.messages if "of your teams" in each["Subject"]]


def test_a_pause_and_a_weekend_are_not_counted(cup, olga):
    worker_has_been_running(at(1, 8))
    dates.pause(league=cup, by=olga, reason="Snow", now=at(1, 8))
    assert waits(at(3)) == []
    dates.resume(league=cup, by=olga, now=at(4, 8))

    assert waits(at(4, 9)) == [timedelta(days=1, hours=1)] * 4
    assert waits(at(7, 9)) == [timedelta(days=2, hours=1)] * 4


def test_a_postponement_is_not_counted(cup, olga):
    fixture = cup.fixtures.open().first()
    dates.postpone(fixture=fixture, day=seasons.day(3), by=olga, reason="Trip", now=at(0, 9))
    seasons.tick(at(3, 8))

    assert waits(at(3, 8)) == [timedelta(days=3)] * 2 + [timedelta(hours=1)] * 2


@pytest.mark.parametrize("has_closing_dates", [True, False])
def test_an_outage_is_not_counted(draft, olga, has_closing_dates):
    seasons.publish(draft, olga, has_closing_dates=has_closing_dates)
    seasons.tick(at(0, 8))

    outages.catch_up(at(3, 8))

    assert waits(at(3, 9)) == [timedelta(hours=1)] * 4


def test_a_school_is_reminded_of_its_own_teams_once_a_day(smtp, cup, olga, ann, oak, clock):
    second = UserFactory()
    cup.organisation.staff.add(second)
    dashboard = f"/leagues/{cup.pk}/organise/"

    def press(organiser):
        path = f"{dashboard}schools/remind/"
        return browser_of(organiser).post(path, {"ids": oak.pk}, follow=True).text

    assert "Remind 2 schools" in browser_of(olga).get(dashboard).text
    assert "reminded Mon 4 Jan, 09:00" in press(olga)
    assert "has been sent today already" in press(second)

    (mail,) = mailed(smtp)
    assert (mail["To"], mail["Subject"]) == (
        ann.email,
        "County Cup: 2 of your teams have not moved",
    )
    named = [entry.school for entry in cup.entries.all() if str(entry) in text_of(mail)]
    assert named == [oak.organisation] * 2
    clock.move_to(at(1, 9))
    press(second)
    assert len(mailed(smtp)) == 2


def test_a_teacher_sees_their_own_idle_teams_and_no_button(cup, ann):
    page = browser_of(ann).get(f"/leagues/{cup.pk}/organise/")

    assert "Oak Primary</strong>" in page.text
    assert "Elm Juniors" not in page.text
    assert 'name="ids"' not in page.text


def test_a_reminder_is_dropped_if_nothing_is_owed_when_it_would_go(smtp, cup, olga, oak):
    assert reminders.remind(league=cup, school_ids=[oak.pk], by=olga, now=at(0, 9)) == {oak: True}
    dates.pause(league=cup, by=olga, reason="Snow", now=at(0, 9))

    assert mailed(smtp) == []


def test_two_organisers_at_once_send_one_reminder(transactional_db, smtp, cup, olga, oak):
    remind = partial(reminders.remind, league=cup, school_ids=[oak.pk], by=olga, now=at(0, 9))

    results = at_once(remind, remind)

    assert sorted(type(each).__name__ for each in results) == ["Stale", "dict"]
    assert OutgoingMail.objects.filter(kind=reminders.KIND).count() == 1
