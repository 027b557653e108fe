"""Spreadsheets and the calendar feed. Whatever people typed stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, vText

from games.rules.deadlines import DAY
from leagues.models.fixtures import FixtureQuerySet
from leagues.spreadsheets import guard
from leagues.tables.results import Results
from notifications.outbox import message_id


def table_csv(results: Results) -> bytes:
    headings = [_("Division"), _("Place"), _("Team"), _("School"), _("Played"), _("Won")]
    headings += [_("Drawn"), _("Lost"), _("Games for"), _("Games against"), _("Points")]
    headings += [_("Tie"), _("Provisional")]
    rows = [
        [
            *(table.division.number, row.standing.place, row.team.name, row.team.school),
            *(row.standing.played, row.standing.won, row.standing.drawn, row.standing.lost),
            *(row.standing.games_for, row.standing.games_against, row.standing.points),
            *(row.tie, _("yes") if table.is_provisional else _("no")),
        ]
        for table in results.tables
        for row in table.rows
    ]
    return _csv([headings, *rows])


def fixtures_csv(results: Results) -> bytes:
    headings = [_("Matchday"), _("Division"), _("Opens"), _("Closes"), _("First team")]
    headings += [_("Second team"), _("First team's games"), _("Second team's games"), _("Status")]
    numbers: dict[int | None, int] = {each.pk: each.number for each in results.divisions}
    rows = [
        [
            *(line.matchday, numbers[line.first.division_id]),
            *(_wall_clock(line.opens_at), _wall_clock(line.closes_at)),
            *(line.first.name, line.second.name),
            *((line.score.first_won, line.score.second_won) if line.score else ("", "")),
            line.status,
        ]
        for line in results.lines(results.league.fixtures.all())
    ]
    return _csv([headings, *rows])


def feed(results: Results, fixtures: FixtureQuerySet, now: datetime) -> bytes:
    """An all-day event for each fixture. Its UID outlasts a postponement, so the event moves."""
    league = results.league
    last_days = dict(league.matchdays.values_list("number", "last_day"))
    calendar = Calendar()
    calendar.add("prodid", "-//Bulls and Cows//League fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("name", vText(league.name))  # The library does not know that NAME is text.
    for line in results.lines(fixtures):
        if line.is_off:
            continue
        first_day = line.opens_at.astimezone(league.zone).date()
        last_day = max(first_day, last_days[line.matchday])
        notes = [league.name, _("Matchday %(number)s") % {"number": line.matchday}]
        if line.closes_at:
            closes_at = line.closes_at.astimezone(league.zone)
            last_day = closes_at.date()
            notes.append(_("Closes at %(time)s") % {"time": f"{closes_at:%H:%M} ({league.zone})"})
        names = {"first": line.first.name, "second": line.second.name}
        event = Event()
        event.add("uid", message_id(f"fixture-{line.id}").strip("<>"))
        event.add("dtstamp", now)
        event.add("dtstart", first_day)
        event.add("dtend", last_day + DAY)
        event.add("summary", _("%(first)s v %(second)s") % names)
        event.add("description", "\n".join(notes))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _wall_clock(moment: datetime | None) -> datetime | None:
    return moment and timezone.localtime(moment).replace(tzinfo=None, microsecond=0)


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
