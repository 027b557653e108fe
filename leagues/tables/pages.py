"""What each of a league's tabs shows, to its members and by its public link."""

from dataclasses import replace
from typing import Any

from leagues.models import Matchday
from leagues.tables.bracket_layout import boxes_of, parts_of
from leagues.tables.crosstable import chart, needs_a_chart, square
from leagues.tables.honours import honours_of
from leagues.tables.reader import Finder, Reader
from leagues.tables.results import DivisionFixtures, Results
from leagues.tables.school_table import school_table
from leagues.tables.stored import Contestant
from leagues.tables.team_season import prospects_of

Page = tuple[str, dict[str, Any]]  # A template under `leagues/`, and its context.


def table(results: Results, reader: Reader) -> Page:
    """A player's own division comes first. A league that is all knockout shows its bracket."""
    if results.bracket and not results.table_stage:
        return bracket(results, reader)
    mine = reader.team(results)
    finder = reader.finder(results, mine)
    tables = sorted(results.tables, key=lambda t: not mine or t.division.pk != mine.division_id)
    own_rows = (row for each in tables[:1] for row in each.rows if row.team == mine)
    if finder and finder.text:
        tables = [replace(t, rows=[r for r in t.rows if r.team.id in finder.found]) for t in tables]
        tables = [each for each in tables if each.rows]
    return "tables/table.html", {
        **_headlines(results, mine),
        "tab": "table",
        "tables": tables,
        "has_divisions": len(results.tables) > 1,
        "is_swiss": results.is_swiss,
        "my_row": next(own_rows, None),
        "finder": finder,
        "has_schools": any(team.school for team in results.teams.values()),
    }


def schools(results: Results, reader: Reader) -> Page:
    if not (rows := school_table(results)):
        return table(results, reader)
    mine = reader.team(results)
    return "tables/schools.html", {
        "tab": "table",
        "rows": rows,
        "own": {mine.school_id} if mine else reader.organisations,
        "is_provisional": any(each.is_provisional for each in results.tables),
        "bracket": results.bracket,
    }


def bracket(results: Results, reader: Reader) -> Page:
    """A knockout can be dropped after its address has been given out."""
    if not results.bracket:
        return table(results, reader)
    return "tables/bracket.html", {
        **_headlines(results, reader.team(results)),
        "tab": "bracket",
        "parts": parts_of(results),
    }


def cross(results: Results, reader: Reader) -> Page:
    if results.bracket and not results.table_stage:
        return bracket(results, reader)
    mine = reader.team(results)
    by_matchday = needs_a_chart(results)
    return "tables/cross.html", {
        "tab": "cross",
        "grids": [chart(results, each) if by_matchday else square(each) for each in results.tables],
        "by_matchday": by_matchday,
        "mine": mine,
        "finder": reader.finder(results, mine) if by_matchday else None,
    }


def fixtures(results: Results, reader: Reader) -> Page:
    # A knockout that has shrunk may leave a spare matchday.
    matchdays = [m for m in results.matchdays if m.teams_left or not m.stage.is_knockout]
    asked = (m for m in results.matchdays if str(m.number) == reader.request.GET.get("matchday"))
    matchday = next(asked, None) or _latest(results, matchdays)
    mine = reader.team(results)
    context = {"tab": "fixtures", "matchdays": matchdays, "matchday": matchday, "mine": mine}
    lines = results.lines(results.league.fixtures.filter(matchday=matchday))
    if matchday and matchday.stage.is_knockout:
        boxes = [box for box in boxes_of(results) if box.matchday == matchday]
        current = {box.line.id for box in boxes if box.line}
        return "tables/fixtures.html", context | {
            "boxes": boxes,
            "redrawn": [line for line in lines if line.id not in current],
            "has_fixtures": bool(current),
        }
    finder = reader.finder(results, mine) if lines else None
    groups = [_narrowed(group, finder, mine) for group in results.by_division(lines)]
    return "tables/fixtures.html", context | {
        "groups": [group for group in groups if group.lines or group.byes],
        "has_divisions": len(results.divisions) > 1,
        "has_fixtures": bool(lines),
        "finder": finder,
    }


def _headlines(results: Results, mine: Contestant | None) -> dict[str, Any]:
    return {
        "honours": honours_of(results),
        "bracket": results.bracket,
        "mine": mine,
        "prospects": mine and prospects_of(results, mine),
    }


def _latest(results: Results, matchdays: list[Matchday]) -> Matchday | None:
    """The latest to have opened or, where results decide the draw, the first still to finish."""
    opened = [each for each in matchdays if each.opened_at]
    latest = next(iter(opened[::-1] or matchdays), None)
    for matchday in matchdays:
        if not matchday.stage.is_round_robin and results.fixtures[matchday.pk]:
            latest = matchday
            if not results.are_settled([matchday]):
                break
    return latest


def _narrowed(
    group: DivisionFixtures, finder: Finder | None, mine: Contestant | None
) -> DivisionFixtures:
    """In a long list, the reader's own fixture comes first."""
    if not finder:
        return group
    lines = [line for line in group.lines if finder.found & {line.first.id, line.second.id}]
    return group._replace(
        lines=sorted(lines, key=lambda line: mine not in (line.first, line.second)),
        byes=[team for team in group.byes if team.id in finder.found],
    )
