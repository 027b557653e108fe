import csv
import io

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from leagues.season import dates, league_settings, lineups, urls
from tests import seasons
from tests.live import OpenPage
from tests.schools.factories import make_class
from tests.seasons import at, day, tick
from tests.test_access_policies import sample_url, walk

QUERIES = {
    "": 16,
    "cross-table/": 13,
    "fixtures/": 13,
    "fixtures/{fixture}/": 16,
    "teams/{entry}/": 19,
    "organise/": 29,
    "log/": 8,
    "settings/": 14,
    "projector/": 13,
    "print/fixtures/": 12,
    "print/certificates/?all": 13,
    "table.csv": 11,
    "fixtures.csv": 10,
}


@pytest.fixture(autouse=True)
def _on_the_first_thursday():
    with time_machine.travel(at(3)):
        yield


def urls_of(league):
    ids = {
        "<slug:league_id>": league.pk,
        "<int:fixture_id>": league.fixtures.first().pk,
        "<int:entry_id>": league.entries.first().pk,
        "<int:user_id>": league.organisers().first().pk,
        "<slug:what>.csv": "table.csv",
        "<slug:what>": "public",
    }
    for route, _view in walk(urls.urlpatterns):
        if "league_id" in route:
            for placeholder, value in ids.items():
                route = route.replace(placeholder, str(value))
            yield sample_url(route)


def link(league, ann, name, on=True):
    league_settings.set_link(league=league, link=name, on=on, by=ann, now=at(1))
    league.refresh_from_db()
    return getattr(league, f"{name}_token")


@pytest.mark.parametrize("pupils", [4, 36])
def test_pages_use_a_fixed_number_of_queries(client, ann, oak, pupils):
    make_class(oak, "4 Birch", [f"Child {number}" for number in range(pupils)])
    league = seasons.publish(seasons.school_draft(oak, ann), ann)
    tick(at(0, 8))
    ids = {"fixture": league.fixtures.first().pk, "entry": league.entries.first().pk}
    client.force_login(ann)

    counts = {}
    for page in QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(league.get_absolute_url() + page.format(**ids)).status_code == 200
        counts[page] = len(queries)

    assert counts == QUERIES


def test_every_page_opens_for_the_organiser_and_none_for_an_outsider(client, ann, olga, derby):
    client.force_login(olga)
    assert {client.get(url).status_code for url in urls_of(derby)} == {404}
    assert {client.post(url).status_code for url in urls_of(derby)} == {404}
    client.force_login(ann)
    assert {client.get(url).status_code for url in urls_of(derby)} == {200, 302, 405}


def test_a_visiting_teacher_and_a_pupil_can_change_nothing_of_the_hosts(client, ben, derby):
    for user in (ben, derby.entries.first().players[0]):
        client.force_login(user)
        for url in urls_of(derby):
            client.post(url, {"reason": "Because", "award": "void", "name": "Ours", "on": ""})

    assert list(derby.log.values_list("act", flat=True)) == ["publish", "add_school"]


@pytest.mark.parametrize(
    ("page", "fields", "act"),
    [
        ("fixtures/{fixture}/award/", {"award": "void"}, "decide"),
        ("fixtures/{fixture}/paper/", {"first": 1, "second": 0}, "decide"),
        ("fixtures/{fixture}/postpone/", {"day": day(14)}, "postpone"),
        ("matchdays/1/extend/", {"day": day(8)}, "extend"),
        ("matchdays/2/postpone/", {"day": day(14)}, "postpone"),
        ("matchdays/2/open/", {}, "open"),
        ("teams/{entry}/spokesperson/", {"player": ""}, "spokesperson"),
        ("teams/{entry}/withdraw/", {}, "withdraw"),
        ("breaks/add/", {"first_day": day(8)}, "close_days"),
        ("pause/", {}, "pause"),
    ],
)
def test_an_action_is_logged_with_who_and_why(client, ann, derby, page, fields, act):
    ids = {"fixture": derby.fixtures.first().pk, "entry": derby.entries.first().pk}
    client.force_login(ann)

    client.post(derby.get_absolute_url() + page.format(**ids), fields | {"reason": "Sports day"})

    line = derby.log.first()
    assert (line.act, line.by, line.reason) == (act, ann, "Sports day")


def test_a_pupils_home_page_leads_with_their_teams_turn_and_the_game_names_its_date(client, derby):
    fixture = derby.fixtures.first()
    client.force_login(fixture.first.players[0])

    assert "<h2>Your team's turn</h2>" in client.get("/").text.replace("&#x27;", "'")
    assert (
        "Finish before Fri 8 Jan, 16:00"
        in client.get(seasons.game_of(fixture).get_absolute_url()).text
    )


def test_the_public_link_shows_team_names_only_until_it_is_revoked(client, ann, oak, derby):
    base = f"/leagues/public/{link(derby, ann, 'public')}/"
    pages = [base + page for page in ("", "fixtures/", "cross-table/", "projector/")]
    for url in pages:
        text = client.get(url).text
        assert str(derby.entries.first()) in text
        assert [
            each for each in ("Amara", "Pupil", "Hazel", "Oak Primary", derby.pk) if each in text
        ] == []

    link(derby, ann, "public", on=False)
    link(derby, ann, "public")

    assert {client.get(url).status_code for url in pages} == {404}


def test_the_projector_hears_only_of_changes(client, ann, derby):
    client.force_login(ann)
    page = OpenPage(client, f"{derby.get_absolute_url()}projector/")
    assert not page.has_news()

    tick(at(4, 17))

    assert page.has_news()


def test_typed_text_stays_text_in_files_and_a_postponed_event_keeps_its_uid(client, ann, derby):
    name, fixture = '=SUM(1,2); "A\\B"', derby.fixtures.first()
    lineups.rename(entry=fixture.first, name=name, by=ann, reason="", now=at(1))
    feed = f"/leagues/feed/{link(derby, ann, 'feed')}.ics"
    before = Calendar.from_ical(client.get(feed).content).events[0]
    dates.postpone(fixture=fixture, day=day(21), by=ann, reason="Trip", now=at(1))

    after = Calendar.from_ical(client.get(feed).content).events[0]

    assert before["summary"] == f"{name} v {fixture.second}"
    assert (after["uid"], after.start, after.end) == (before["uid"], day(21), day(26))
    assert after["dtstamp"].dt.date() == day(3)
    link(derby, ann, "feed", on=False)
    assert client.get(feed).status_code == 404
    client.force_login(ann)
    text = client.get(f"{derby.get_absolute_url()}table.csv").content.decode("utf-8-sig")
    assert f"'{name}" in [row["Team"] for row in csv.DictReader(io.StringIO(text))]


def test_a_player_sees_their_own_division_first(client, ann):
    league = seasons.publish(seasons.club_draft(ann, 6), ann, weeks=1)
    client.force_login(league.entries.filter(division__number=3).first().player)

    tables = client.get(league.get_absolute_url()).context["tables"]

    assert [table.division.number for table in tables] == [3, 1, 2]
