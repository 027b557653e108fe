"""A league's fixtures as an iCalendar feed. Whatever people typed stays text.

A division of 200 has 19,900 fixtures. The library takes half a millisecond to build and write an
event, so it writes each piece that events share once, and they are put together from those.
"""

import io
from datetime import datetime, timedelta
from functools import cache

from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, TimezoneStandard, vText
from icalendar.parser import Contentline

from games.rules.deadlines import DAY
from leagues.exports.calendar_events import events_of
from leagues.models import Entry, League, Matchday
from leagues.tables.results import Results
from notifications.outbox import message_id

LONGEST_LINE = 75  # In bytes: RFC 5545, section 3.1.
END_OF_EVENT = b"END:VEVENT\r\n"
END_OF_CALENDAR = b"END:VCALENDAR\r\n"


def fixtures_feed(results: Results, entry: Entry | None, now: datetime) -> bytes:
    """An all-day event for each fixture of the league, or of one entry."""
    league = results.league
    matchdays = {each.number: each for each in results.matchdays}
    uid = "UID:" + _escaped(message_id("%s").strip("<>"))

    @cache
    def opening(number: int, opens_at: datetime, closes_at: datetime | None) -> bytes:
        event = _event(league, matchdays[number], opens_at, closes_at)
        event.add("dtstamp", now)
        return bytes(event.to_ical()).removesuffix(END_OF_EVENT)

    escaped = cache(_escaped)
    body = io.BytesIO()
    body.write(_calendar(league).to_ical().removesuffix(END_OF_CALENDAR))
    heading_size = body.tell()
    for event in events_of(results, entry):
        summary = "SUMMARY:" + escaped(event.summary) % tuple(map(escaped, event.names))
        body.write(opening(event.matchday, event.opens_at, event.closes_at))
        body.write(_folded(uid % event.key) + _folded(summary) + END_OF_EVENT)
    if body.tell() == heading_size:
        # RFC 5545, section 3.6, asks for at least one component. This one shows nobody anything.
        body.write(_utc().to_ical())
    body.write(END_OF_CALENDAR)
    return body.getvalue()


def _calendar(league: League) -> Calendar:
    calendar = Calendar()
    calendar.add("prodid", "-//Bulls and Cows//League fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("name", vText(league.name))  # The library does not know that NAME is text.
    return calendar


def _utc() -> Timezone:
    always = TimezoneStandard()
    always.add("dtstart", datetime.fromisoformat("1970-01-01"))
    always.add("tzoffsetfrom", timedelta())
    always.add("tzoffsetto", timedelta())
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(always)
    return zone


def _event(
    league: League, matchday: Matchday, opens_at: datetime, closes_at: datetime | None
) -> Event:
    first_day = opens_at.astimezone(league.zone).date()
    last_day = max(first_day, matchday.last_day)
    notes = [league.name, str(matchday)]
    if closes_at:
        closes_at = closes_at.astimezone(league.zone)
        last_day = closes_at.date()
        notes.append(_("Closes at %(time)s") % {"time": f"{closes_at:%H:%M} ({league.zone})"})
    event = Event()
    event.add("dtstart", first_day)
    event.add("dtend", last_day + DAY)
    event.add("description", "\n".join(notes))
    event.add("transp", "TRANSPARENT")
    return event


def _escaped(text: str) -> str:
    return vText(text).to_ical().decode()


def _folded(line: str) -> bytes:
    if len(whole := line.encode()) < LONGEST_LINE:
        return whole + b"\r\n"
    return bytes(Contentline(line).to_ical()) + b"\r\n"  # type: ignore[no-untyped-call]
