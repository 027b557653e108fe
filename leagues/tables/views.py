"""The pages that everyone in a league can see."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from accounts.names import names_seen_by
from disputes.models import Case
from games.wording.options import describe_options
from leagues.access import Visit, for_members
from leagues.models import Entry, Fixture, League, MatchGame
from leagues.season import dates, log_reading
from leagues.setup.entering import is_forming
from leagues.tables.crosstable import cross_table
from leagues.tables.results import Results


@for_members
def table(visit: Visit) -> HttpResponse:
    """A player's own division comes first."""
    if visit.league.is_draft:
        return redirect(_way_into_draft(visit))
    entered = visit.league.entries.of(visit.user).values_list("pk", "division")
    # Not `first()`, for which PostgreSQL may walk every league's entries in order.
    mine, my_division = min(entered, default=(None, None))
    tables = Results(visit.league).tables
    return visit.render(
        "tables/table.html",
        tab="table",
        tables=sorted(tables, key=lambda table: table.division.pk != my_division),
        mine=mine,
        rules=describe_options(visit.league.options),
    )


@for_members
def cross(visit: Visit) -> HttpResponse:
    grids = [(table, cross_table(table)) for table in Results(visit.league).tables]
    return visit.render("tables/cross.html", tab="cross", grids=grids)


@for_members
def fixtures(visit: Visit) -> HttpResponse:
    shown = matchday_shown(Results(visit.league), visit.request.GET)
    return visit.render("tables/fixtures.html", tab="fixtures", **shown)


@for_members
def entry(visit: Visit, entry_id: int) -> HttpResponse:
    league = visit.league
    entry = get_object_or_404(league.entries.with_players(), pk=entry_id)
    results = Results(league)
    rows = (row for table in results.tables for row in table.rows if row.team.id == entry.pk)
    return visit.render(
        "tables/entry.html",
        entry=entry,
        team=results.teams[entry.pk],
        row=next(rows, None),
        lines=results.lines(league.fixtures.of(entry)),
        players=_players(visit, entry),
        manages=entry.team and visit.manages(entry) and league.state != League.State.CLOSED,
        is_forming=is_forming(league, entry),
    )


@for_members
def fixture(visit: Visit, fixture_id: int) -> HttpResponse:
    league = visit.league
    fixture = get_object_or_404(league.fixtures.select_related("match"), pk=fixture_id)
    (line,) = Results(league).lines(league.fixtures.filter(pk=fixture.pk))
    games = MatchGame.objects.filter(match__fixture=fixture)
    lines = log_reading.with_subjects(fixture.log.all()) if visit.looks_after else []
    return visit.render(
        "tables/fixture.html",
        fixture=fixture,
        line=line,
        plays=games.filter(game__member__user=visit.user).exists(),
        cases=_cases(visit, fixture),
        was_cut_short=dates.was_cut_short(fixture),
        told=log_reading.told_to(visit, lines),
    )


def _cases(visit: Visit, fixture: Fixture) -> list[Case]:
    if not visit.organises:
        return []
    return list(Case.objects.heard_by(visit.user).filter(game__match_entry__match__fixture=fixture))


def matchday_shown(results: Results, query: QueryDict | dict[str, str]) -> dict[str, Any]:
    """The matchday that was asked for, or else the latest to have opened."""
    matchdays = list(results.league.matchdays.all())
    asked = [each for each in matchdays if str(each.number) == query.get("matchday")]
    opened = [each for each in matchdays if each.opened_at]
    matchday = next(iter(asked or opened[::-1] or matchdays), None)
    lines = results.lines(results.league.fixtures.filter(matchday=matchday))
    return {"matchdays": matchdays, "matchday": matchday, "groups": results.by_division(lines)}


def _players(visit: Visit, entry: Entry) -> list[tuple[str, bool]]:
    """Each name, and whether they are the spokesperson. Not even an alias leaves a school."""
    players = entry.players
    if not entry.team:
        return []
    if visit.league.is_for_schools and not (visit.manages(entry) or visit.user in players):
        return []
    names = names_seen_by(visit.user, players)
    return [(names[each.pk], each.pk == entry.team.spokesperson_id) for each in players]


def _way_into_draft(visit: Visit) -> str:
    if visit.organises:
        return visit.url("preview" if visit.league.first_day else "entries")
    return visit.own_schools[0][1] if visit.own_schools else visit.url("entered")
