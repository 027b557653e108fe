"""One team's season: where it stands, and what it has on each matchday."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.models import Entry, Matchday
from leagues.tables.bracket_layout import Box, boxes_of
from leagues.tables.honours import title_of
from leagues.tables.podium import podium_of
from leagues.tables.results import Results
from leagues.tables.stored import Contestant, ListedFixture


class Date(NamedTuple):
    """A fixture or, in words, what the team has in place of one."""

    matchday: Matchday
    line: ListedFixture | None = None
    box: Box | None = None
    instead: str = ""


def season_of(results: Results, entry: Entry) -> list[Date]:
    team = results.teams[entry.pk]
    boxes = {box.matchday: box for box in boxes_of(results) if box.has(team)}
    matchdays = {each.number: each for each in results.matchdays}
    dates = []
    for line in results.lines(results.league.fixtures.of(entry)):
        box = boxes.get(matchdays[line.matchday])
        dates.append(
            Date(matchdays[line.matchday], line, box if box and box.line == line else None)
        )
    is_to_play = results.league.is_running and not team.has_withdrawn
    for matchday in results.matchdays:
        box = boxes.get(matchday)
        if matchday.bye_id == team.id:
            dates.append(Date(matchday, instead=_("Bye, which scores as a win")))
        elif box and box.tie.is_bye:
            dates.append(Date(matchday, box=box, instead=_("Bye")))
        elif is_to_play and box and not box.line:
            against = _("v %(rival)s") % {"rival": _rival(box, team)}
            dates.append(Date(matchday, box=box, instead=against))
        elif is_to_play and matchday.stage.is_swiss and not matchday.is_drawn:
            dates.append(Date(matchday, instead=_("Opponent not drawn yet")))
    return sorted(dates, key=lambda date: date.matchday.number)


def last_boxes(results: Results) -> dict[int, Box]:
    """How far each team has got in the knockout."""
    return {
        side.place.team.id: box
        for box in boxes_of(results)
        for side in box.sides
        if side.place.team
    }


def prospects_of(results: Results, team: Contestant) -> str:
    """A sentence on its title or its knockout. Empty if there is nothing to say yet."""
    if (podium := podium_of(results)) and (place := podium.place_of(team)):
        return _("%(title)s!") % {"title": title_of(place, results.league)}
    if box := last_boxes(results).get(team.id):
        return _in_the_knockout(box, team, is_over=results.league.is_closed)
    if not results.knockout_stage or team.has_withdrawn or results.league.is_closed:
        return ""
    if team.cannot_come:
        return _("Cannot come to the knockout.")
    if results.seeds:
        return _("Did not go through to the knockout. Well played!")
    rows = (row for table in results.tables for row in table.rows if row.team == team)
    return _("In line for the knockout.") if any(row.goes_through for row in rows) else ""


def _in_the_knockout(box: Box, team: Contestant, *, is_over: bool) -> str:
    if box.tie.loser == team:
        text = _("%(round)s: lost to %(rival)s.")
    elif is_over or box.tie.decider:
        text = _("Reached: %(round)s.")
    elif box.tie.is_playing:
        text = _("%(round)s: playing %(rival)s now.")
    else:
        text = _("%(round)s: next match, v %(rival)s.")
    return text % {"round": box.round_name, "rival": _rival(box, team)}


def _rival(box: Box, team: Contestant) -> str:
    return next((side.name for side in box.sides if side.place.team != team), "")
