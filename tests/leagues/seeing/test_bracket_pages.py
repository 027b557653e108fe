"""Lots fall in order of name, and unless a test says otherwise the lower lot wins."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from leagues.models import Matchday, Stage
from leagues.rules.formats import Format, Kind
from leagues.rules.knockout import rounds_needed
from leagues.season import decisions, entries
from leagues.tables.bracket_layout import parts_of
from leagues.tables.results import Results
from tests import big_leagues, seasons
from tests.seasons import BEFORE, fixtures_on, settle
from tests.what_is_said import Reader


def read_aloud(page):
    """Each box, as a screen reader has it."""
    page = re.sub(r'<b class="in-short">.*?</b>', "", page)
    page = re.sub(r'<span class="winner"[^>]*>', "Winner", page)
    page = re.sub(r"<small>", " ", page)
    boxes = re.findall(r'<div class="box">(.*?)</div>', page, re.DOTALL)
    return [" ".join(strip_tags(box).split()) for box in boxes]


def undrawn_knockout(places):
    results = Results(league=type("League", (), {"game_count": 1})())
    stage = Stage(pk=1, kind=Kind.KNOCKOUT, places=places, third_place=True)
    rounds = rounds_needed(places)
    results.matchdays = [
        Matchday(pk=n, stage=stage, number=n, teams_left=2 ** (rounds - n)) for n in range(rounds)
    ]
    results.fixtures = {n: [] for n in range(rounds)}
    results.teams, results.seeds, results.knockout_lines = {}, [], []
    return results


@pytest.mark.parametrize("places", [*range(2, 66), 128, 200])
def test_every_match_is_in_one_part_and_every_winner_has_one_place_to_go(places):
    parts = parts_of(undrawn_knockout(places))

    boxes = [box for part in parts for column in part.columns for box in column.boxes]
    matches = [box for box in boxes if not box.tie.is_bye]
    awaited = [side.awaited for box in matches if not box.is_third_place for side in box.sides]
    assert len(matches) == places - 1 + (places >= 4)
    assert sorted(awaited) == sorted(
        [f"Seed {n}" for n in range(1, places + 1)]
        + [f"Winner of match {n}" for n in range(1, places - 1)]
    )
    assert max(len(part.columns) for part in parts) <= 4
    assert max(len(part.columns[0].boxes) for part in parts) <= 8


def test_a_bracket_tells_of_byes_seeds_walkovers_and_rounds_to_come(ann, organiser):
    league = seasons.knockout(ann, size=6, third_place=True)
    first, second = sorted(fixtures_on(league, 1), key=lambda fixture: fixture.slot)
    decisions.decide(fixture=first, award="double_forfeit", by=ann, reason="", now=BEFORE)
    entries.withdraw(entry=second.first, by=ann, reason="", now=BEFORE)

    assert read_aloud(organiser.page(league)) == [
        "Bye Seed 1 p00",
        "Match 1 Double forfeit Seed 4 p03 Winner against Seed 5 p04 p03 won as the higher seed.",
        "Bye Seed 2 p01",
        "Match 2 Walkover Seed 3 p02 Withdrawn Games won: 0 against Seed 6 p05 Winner Games won: 1",
        "Match 3 Seed 1 p00 against Seed 4 p03",
        "Match 4 Seed 2 p01 against Seed 6 p05",
        "Final Winner of match 3 against Winner of match 4",
        "Third place Loser of match 3 against Loser of match 4",
    ]


def test_a_draw_that_stands_names_the_team_that_it_keeps_out(ann, organiser):
    league = seasons.knockout(ann)
    settle(league, ann, 1, 2)
    semi_final = league.fixtures.get(matchday__number=1, slot=0)

    seasons.win_on_paper(semi_final, semi_final.second, ann, BEFORE)

    page = organiser.page(league)
    assert read_aloud(page)[2].endswith("The draw stands. A corrected result would put p03 here.")
    assert "Final: an earlier result was corrected" in page


def test_a_team_is_told_where_it_stands_in_every_stage(ann, county):
    def told(letter):
        entry = county.entries.get(team__name=f"Team {letter}")
        page = Reader(entry.players[0]).page(entry)
        found = re.search(r'<p class="notice">([^<]*)', page)
        return found and found[1].strip(), re.findall(r'class="instead"><span>(.*?)<', page)

    assert told("E") == (None, ["Bye, which scores as a win", "Opponent not drawn yet"])
    settle(county, ann, 1, 2)
    first, _, _, fourth, fifth = (row.team.name[-1] for row in Results(county).tables[0].rows)
    assert told(first)[0] == "In line for the knockout."
    seasons.confirm(county, ann)
    assert told(first)[0] == f"Semi-finals: next match, v Team {fourth}."
    assert told(fifth)[0] == "Did not go through to the knockout. Well played!"
    seasons.win_on_paper(semi := fixtures_on(county, 3)[0], semi.first, ann, BEFORE)
    assert told(first) == ("Final: next match, v Winner of match 2.", ["v Winner of match 2"])
    settle(county, ann, 3, 4)
    assert told("A")[0] == "Champions!"


PAGES = ["", "bracket/", "schools-table/", "cross-table/", "fixtures/", "fixtures/?matchday=1"]
PAGES += ["projector/", "print/fixtures/", "print/certificates/?all", "table.csv", "knockout.csv"]


def test_a_large_league_takes_no_more_queries_than_a_small_one(ann, organiser):
    def queries_for(teams, places):
        names = [f"Team {n}" for n in range(teams)]
        league = big_leagues.region(ann, names, ["Oak", "Elm"], Format(Kind.SWISS, 2, places))
        big_leagues.play(league, 1, 2)
        seasons.confirm(league, ann)
        big_leagues.play(league, 3)
        counts = {}
        for page in PAGES:
            with CaptureQueriesContext(connection) as queries:
                organiser.page(league.get_absolute_url() + page)
            counts[page] = len(queries)
        return counts

    small = queries_for(5, 4)

    assert queries_for(37, 32) == small
    assert (small[""], small["bracket/"]) == (16, 16)  # One is the gate's.
