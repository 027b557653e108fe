"""Lots fall in order of name, and unless a test says otherwise the lower lot wins."""

import re

import pytest
from django.utils.html import strip_tags

from leagues.rules.formats import Format, Kind
from leagues.season import end_of_season, knockouts
from leagues.tables.results import Results
from tests import big_leagues, seasons
from tests.seasons import BEFORE, settle
from tests.what_is_said import Reader


def rows(page):
    found = re.findall(r'<th scope="row">(.*?)</th>', page.replace("<small>", " "), re.DOTALL)
    return [" ".join(strip_tags(row).split()) for row in found]


def honours(page):
    found = re.search(r'<section class="card highlight honours">(.*?)</section>', page, re.DOTALL)
    return found and " ".join(strip_tags(found[1].replace("<small>", " ")).split())


def certificates(reader, league, query=""):
    page = reader.page(f"{league.get_absolute_url()}print/certificates/{query}")
    return re.findall(r'<h2>([^<]*)</h2>.*?"winner">(.*?)<', page, re.DOTALL)


def test_qualifiers_are_in_line_until_they_are_confirmed(ann, organiser):
    league = seasons.swiss(ann, size=5, matchdays=1, going_through=2)
    assert rows(organiser.page(league)) == ["p00", "p01", "p02", "p03", "p04"]
    settle(league, ann, 1)
    first, second, bye, *losers = (row.team.name for row in Results(league).tables[0].rows)
    assert rows(organiser.page(league)) == [
        *(f"{first} In line", f"{second} In line", "p04 Bye on matchday 1", *losers)
    ]

    absent = league.entries.get(player__username=first)
    knockouts.set_attendance(entry=absent, can_come=False, by=ann, now=BEFORE)
    seasons.confirm(league, ann)

    assert rows(organiser.page(league))[:3] == [
        *(f"{first} Cannot come", f"{second} Through", f"{bye} Through Bye on matchday 1")
    ]


def test_a_small_school_leads_on_points_per_fixture(ann, organiser):
    names = ["Oak 1", "Elm 1", "Ash 1", "Oak 2"]
    league = big_leagues.region(ann, names, ["Oak", "Elm", "Ash"], seasons.ROUND_ROBIN)
    settle(league, ann, 1, 2, 3)

    assert [list(row.values()) for row in organiser.spreadsheet(league, "schools-table")] == [
        ["1", "Elm", "1", "3", "4", "1.333"],
        ["2", "Oak", "2", "6", "6", "1.0"],
        ["3", "Ash", "1", "3", "2", "0.667"],
    ]
    assert rows(organiser.page(f"{league.get_absolute_url()}schools-table/")) == [
        "Elm",
        "Oak",
        "Ash",
    ]


@pytest.fixture
def thirty(ann):
    names = [f"Team {n}" for n in range(30)]
    league = big_leagues.region(ann, names, ["Oak", "Great Oak", "Elm"], Format(Kind.SWISS, 3))
    big_leagues.play(league, 1)
    return league


def test_a_long_table_can_be_searched_and_keeps_its_places(thirty, organiser):
    address = thirty.get_absolute_url()
    place = next(
        r for r in Results(thirty).tables[0].rows if r.team.name == "Team 29"
    ).standing.place

    assert len(rows(organiser.page(f"{address}?find=oak"))) == 10
    assert len(rows(organiser.page(f"{address}?find=oa"))) == 20
    assert f'<td class="number">{place}=</td>' in organiser.page(f"{address}?find=Team+29")
    assert "No name here has “Yew” in it." in organiser.page(f"{address}?find=Yew")


def test_a_player_finds_their_own_row_school_and_fixture_at_once(thirty):
    entry = thirty.entries.get(team__name="Team 29")
    player = Reader(entry.players[0])

    table = player.page(thirty)
    assert rows(table.split('id="my-team"')[1])[0] == "Team 29 Elm"
    assert '<a href="?find=Elm">Show only Elm</a>' in table
    fixtures = player.page(f"{thirty.get_absolute_url()}fixtures/").split('class="fixtures"')[1]
    assert "Team 29" in fixtures.split("</li>")[0]


def test_a_swiss_cross_table_has_a_column_for_each_matchday_drawn(thirty, organiser):
    page = organiser.page(f"{thirty.get_absolute_url()}cross-table/")

    assert re.findall(r'<th scope="col">(.*?)<', page) == ["Team", "Matchday 1", "Matchday 2"]
    assert page.count("<td>") == 60


def test_the_final_and_not_the_table_gives_the_title_and_the_certificates(ann, organiser):
    league = seasons.swiss(ann, size=6, matchdays=1, going_through=4)
    settle(league, ann, 1)
    seasons.confirm(league, ann)
    assert (honours(organiser.page(league)), certificates(organiser, league)) == (None, [])
    settle(league, ann, 2)
    (final,) = seasons.fixtures_on(league, 3)

    seasons.win_on_paper(final, final.second, ann, BEFORE)

    assert honours(organiser.page(league)) == f"Champion {final.second} Runner-up {final.first}"
    podium = [("Champion", str(final.second)), ("Runner-up", str(final.first))]
    assert certificates(organiser, league) == podium
    assert sorted(title for title, _name in certificates(organiser, league, "?all")[2:]) == [
        *("Semi-finalist", "Semi-finalist", "Well played", "Well played")
    ]


def test_divisions_keep_their_prizes_and_the_league_has_one_champion(ann, organiser):
    league = seasons.publish(seasons.club_draft(ann, 4, game_count=3), ann, weeks=1)
    narrow, wide = league.fixtures.named()
    big_leagues.give_score(narrow, (2, 1), ann)
    big_leagues.give_score(wide, (3, 0), ann)
    end_of_season.close_season(league=league, by=ann, now=BEFORE)

    assert certificates(organiser, league) == [
        ("Champion", str(wide.first)),
        ("Runner-up", str(narrow.first)),
        ("Third place", str(narrow.second)),
        *(("First place", str(narrow.first)), ("Second place", str(narrow.second))),
        *(("First place", str(wide.first)), ("Second place", str(wide.second))),
    ]


def test_the_public_link_covers_every_stage_and_names_no_school(client, ann, county):
    settle(county, ann, 1, 2)
    seasons.confirm(county, ann)
    settle(county, ann, 3, 4)
    pages = ["", "bracket/", "cross-table/", "projector/", "fixtures/?matchday=1", "fixtures/"]

    texts = [client.get(f"/leagues/public/county/{page}").text for page in pages]

    assert all("Team A" in text for text in texts)
    assert honours(texts[0]).startswith("Champions Team A Runners-up")
    assert not re.findall(f"Oak|Elm|child-|{county.pk}", "".join(texts))
    assert rows(client.get("/leagues/public/county/?find=Oak+Primary").text) == []
