"""What goes in a calendar. An event keeps its key when it is drawn, redrawn or postponed.

So where fixtures come and go, the key is a place in the draw: a slot in the bracket, or a team's
matchday. A calendar then changes the event that it has, and keeps its reminders.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.models import Entry, Matchday
from leagues.season.matchdays import dates_of
from leagues.tables.bracket_layout import Box, boxes_of
from leagues.tables.results import Results
from leagues.tables.stored import Contestant


class CalendarEvent(NamedTuple):
    key: str
    summary: str  # With a `%s` for each name, so that a long feed escapes each name only once.
    names: tuple[str, ...]
    matchday: int
    opens_at: datetime
    closes_at: datetime | None


def events_of(results: Results, entry: Entry | None) -> Iterator[CalendarEvent]:
    team = results.teams[entry.pk] if entry else None
    yield from _in_the_table(results, entry)
    if results.league.is_running and not (team and team.has_withdrawn):
        yield from _to_be_drawn(results, team)
    yield from _in_the_knockout(results, team)


def _in_the_table(results: Results, entry: Entry | None) -> Iterator[CalendarEvent]:
    fixtures = results.league.fixtures.filter(slot=None)
    swiss = {each.number: each for each in results.matchdays if each.stage.is_swiss}
    summary = _("%(first)s v %(second)s") % {"first": "%s", "second": "%s"}
    for line in results.each_line(fixtures.of(entry) if entry else fixtures):
        if line.is_off:
            continue
        key = f"fixture-{line.id}"
        if matchday := swiss.get(line.matchday):
            key = _teams_key(matchday, entry.pk if entry else min(line.first.id, line.second.id))
        names = line.first.name, line.second.name
        yield CalendarEvent(key, summary, names, line.matchday, line.opens_at, line.closes_at)


def _to_be_drawn(results: Results, team: Contestant | None) -> Iterator[CalendarEvent]:
    """Swiss matchdays, and each round of the knockout that a team might still reach."""
    for matchday in results.matchdays:
        if matchday.stage.is_swiss and not matchday.is_drawn:
            key = _teams_key(matchday, team.id) if team else f"matchday-{matchday.pk}"
            yield _planned(results, matchday, key, _("%(matchday)s: not drawn yet"), team)
    for matchday in _within_reach(results, team) if team else ():
        assert team
        text = _("%(matchday)s, if %(team)s goes through")
        yield _planned(results, matchday, _teams_key(matchday, team.id), text, team)


def _within_reach(results: Results, team: Contestant) -> list[Matchday]:
    if not (bracket := results.bracket) or team.cannot_come:
        return []
    own = [box for box in boxes_of(results) if box.has(team)]
    if bracket.is_seeded and (not own or own[-1].tie.decider):
        return []
    reached = own[-1].matchday.number if own else 0
    return [each.matchday for each in bracket.rounds if each.matchday.number > reached]


def _in_the_knockout(results: Results, team: Contestant | None) -> Iterator[CalendarEvent]:
    for box in boxes_of(results):
        is_off = box.line.is_off if box.line else box.tie.is_bye or results.league.is_closed
        if not is_off and (not team or box.has(team)):
            yield _of_box(results, box, team)


def _of_box(results: Results, box: Box, team: Contestant | None) -> CalendarEvent:
    matchday, line = box.matchday, box.line
    key = _teams_key(matchday, team.id) if team else f"matchday-{matchday.pk}-slot-{box.tie.slot}"
    first, second = (side.name for side in box.sides)
    words = {"round": box.round_name, "first": first, "second": second}
    text = _("%(round)s: %(first)s v %(second)s") % words
    when = (line.opens_at, line.closes_at) if line else _dates(results, matchday)
    return CalendarEvent(key, "%s", (text,), matchday.number, *when)


def _planned(
    results: Results, matchday: Matchday, key: str, text: str, team: Contestant | None
) -> CalendarEvent:
    words = {"matchday": f"{results.league}: {matchday}", "team": team and team.name}
    return CalendarEvent(key, "%s", (text % words,), matchday.number, *_dates(results, matchday))


def _dates(results: Results, matchday: Matchday) -> tuple[datetime, datetime | None]:
    dates = dates_of(results.league, matchday)
    assert dates["opens_at"]
    return dates["opens_at"], dates["closes_at"]


def _teams_key(matchday: Matchday, team: int) -> str:
    return f"matchday-{matchday.pk}-team-{team}"
