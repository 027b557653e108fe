from icalendar import Calendar

from leagues.exports.calendar_feed import fixtures_feed
from leagues.models import Team
from leagues.season import entries
from leagues.tables.results import Results
from tests import seasons
from tests.seasons import at


def test_a_feed_with_no_fixtures_still_has_the_one_component_that_the_standard_asks_for(ann):
    league = seasons.club(ann)
    entries.withdraw(entry=league.entries.first(), by=ann, reason="", now=at(0))

    calendar = Calendar.from_ical(fixtures_feed(Results(league), league.entries.first(), at(0)))

    assert [part.name for part in calendar.walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]
    assert set(calendar.walk("STANDARD")[0]) == {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"}


def test_every_event_is_whole_and_long_names_are_folded_between_letters(derby):
    name = "100% " + "Żółć🐂;" * 9
    Team.objects.filter(pk=derby.fixtures.first().first.team_id).update(name=name)

    body = fixtures_feed(Results(derby), None, at(0))

    assert max(len(line.decode().encode()) for line in body.split(b"\r\n")) <= 75
    events = Calendar.from_ical(body).events
    assert [(event["uid"].split("@")[0], event["summary"]) for event in events] == [
        (f"fixture-{fixture.pk}", f"{fixture.first} v {fixture.second}")
        for fixture in derby.fixtures.order_by("matchday__number", "pk")
    ]
    assert {frozenset(event) for event in events} == {
        frozenset({"UID", "DTSTAMP", "DTSTART", "DTEND", "SUMMARY", "DESCRIPTION", "TRANSP"})
    }
