"""Lots fall in order of name, and unless a test says otherwise the lower lot wins."""

from icalendar import Calendar

from leagues.rules.formats import Format, Kind
from tests import big_leagues, seasons
from tests.seasons import BEFORE, day, fixtures_on, settle


def events(client, entry=None):
    path = f"/leagues/feed/county/{entry.pk}.ics" if entry else "/leagues/feed/county.ics"
    found = Calendar.from_ical(client.get(path).content).events
    by_uid = {str(event["uid"]): (event.start, str(event["summary"])) for event in found}
    assert len(by_uid) == len(found)
    return by_uid


def test_a_teams_calendar_keeps_one_event_a_matchday_through_draws_and_redraws(client, ann, county):
    opener = fixtures_on(county, 1)[0]
    team = min(opener.first, opener.second, key=lambda entry: entry.lot)
    planned = events(client, team)
    assert list(planned.values()) == [
        (day(0), str(opener)),
        (day(7), "County Cup: Matchday 2: not drawn yet"),
        (day(19), f"County Cup: Semi-finals, if {team} goes through"),
        (day(19), f"County Cup: Final, if {team} goes through"),
    ]
    settle(county, ann, 1)
    drawn = events(client, team)

    other = fixtures_on(county, 1)[1]
    seasons.win_on_paper(other, max(other.first, other.second, key=lambda e: e.lot), ann, BEFORE)

    redrawn = events(client, team)
    assert planned.keys() == drawn.keys() == redrawn.keys()
    assert len({tuple(each.values()) for each in (planned, drawn, redrawn)}) == 3
    settle(county, ann, 2)
    seasons.confirm(county, ann)
    settle(county, ann, 3)
    assert events(client, team).keys() == planned.keys()
    (left_out,) = county.entries.exclude(
        pk__in=county.stages.values("seeds__entry").filter(number=2)
    )
    assert day(19) not in [start for start, _summary in events(client, left_out).values()]


def test_the_leagues_calendar_fills_in_the_bracket_without_new_events(client, ann, county):
    def knockout():
        return {uid: text for uid, (start, text) in events(client).items() if start == day(19)}

    planned = knockout()
    assert list(planned.values()) == [
        "Semi-finals: Seed 1 v Seed 4",
        "Semi-finals: Seed 2 v Seed 3",
        "Final: Winner of match 1 v Winner of match 2",
        "Third place: Loser of match 1 v Loser of match 2",
    ]
    settle(county, ann, 1, 2)
    seasons.confirm(county, ann)
    settle(county, ann, 3)

    assert knockout().keys() == planned.keys()
    assert all(text.count("Team ") == 2 for text in knockout().values())


def test_other_stages_add_their_columns_after_a_round_robins(ann, organiser):
    plain = seasons.club(ann, size=2)
    table, fixtures = (
        list(organiser.spreadsheet(plain, what)[0]) for what in ("table", "fixtures")
    )
    assert (len(table), len(fixtures)) == (13, 9)
    names = ["Owls", "Foxes", "Bats"]
    league = big_leagues.region(ann, names, ["Oak"], Format(Kind.SWISS, 1, going_through=2))
    settle(league, ann, 1)
    seasons.confirm(league, ann)
    settle(league, ann, 2)

    rows = organiser.spreadsheet(league, "table")
    assert list(rows[0]) == [*table, "Opponents' points", "Byes", "Goes through", "Reached"]
    assert {row["Team"]: list(row.values())[-3:] for row in rows} == {
        "Owls": ["0", "yes", "Champions"],
        "Bats": ["1", "yes", "Runners-up"],
        "Foxes": ["0", "no", ""],
    }
    _swiss, final = organiser.spreadsheet(league, "fixtures")
    assert list(final) == [*fixtures, "Round", "Winner", "How decided"]
    assert (final["Division"], final["Round"], final["Winner"]) == ("", "Final", "Owls")


def test_the_brackets_file_has_byes_and_matches_not_yet_drawn(ann, organiser):
    rows = organiser.spreadsheet(seasons.knockout(ann, size=3), "knockout")

    assert [(r["Round"], r["First team"], r["Second team"], r["Status"]) for r in rows] == [
        ("Semi-finals", "p00", "", "Bye"),
        ("Semi-finals", "p01", "p02", "To come"),
        ("Final", "p00", "Winner of match 1", "Not drawn yet"),
    ]


def test_printed_fixtures_have_the_matchdays_to_be_drawn_and_the_bracket(county, organiser):
    page = organiser.page(f"{county.get_absolute_url()}print/fixtures/")

    assert (page.count("Not drawn yet"), page.count('class="box"')) == (1, 4)
    assert "Bye: Team E" in page
