"""What an organiser is shown of a league's stages, and does through its pages."""

import re

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.live.changes import totals
from games.services import moves
from leagues.models import League
from leagues.rules.formats import Format, Kind
from leagues.season import digest
from leagues.season.opening import open_matchday
from leagues.tables.podium import podium_of
from leagues.tables.results import Results
from leagues.topics import table_of
from tests import seasons
from tests.games_played import fresh, play
from tests.seasons import BEFORE, at, day, fixtures_on, settle, tick


@pytest.fixture(autouse=True)
def _as_ann(client, ann):
    with time_machine.travel(BEFORE):
        client.force_login(ann)
        yield


def send_dates(client, league, **dates):
    url = f"{league.get_absolute_url()}set-up/dates/"
    shown = {field.name: field.value() or "" for field in client.get(url).context["form"]}
    return client.post(url, shown | {"first_day": day(0)} | dates, follow=True)


def test_the_format_for_the_expected_teams_is_shown_before_any_has_entered(client, ann):
    league = seasons.club_draft(ann, 0)

    page = send_dates(client, league, last_day=day(41), finals_day=day(47), expected_teams=91)

    assert "<strong>Six Swiss matchdays, then the top 16 play a knockout</strong>" in page.text


def test_a_draft_follows_the_proposal_until_an_alternative_is_chosen(client, ann):
    league = seasons.club_draft(ann, 8)
    base = f"{league.get_absolute_url()}set-up/"
    assert "<h2>Everyone meets everyone</h2>" in send_dates(client, league, last_day=day(48)).text
    page = send_dates(client, league, last_day=day(20), finals_day=day(26)).text
    assert "<h2>Three Swiss matchdays, then the top four play a knockout</h2>" in page
    other = "Two divisions, in which everyone meets, then the top four play a knockout"
    fields = re.search(rf"{other}</span>(.*?)</form>", page, re.DOTALL)[1]

    client.post(f"{base}format/", dict(re.findall(r'name="(\w+)" value="(\w+)"', fields)))
    client.post(f"{base}publish/")

    league = League.objects.get()
    assert (league.format, league.divisions.count()) == (Format(Kind.ROUND_ROBIN, 0, 4), 2)
    assert [each.first_day for each in league.matchdays.all()] == [
        day(n) for n in (0, 7, 14, 26, 26)
    ]


@pytest.mark.parametrize(
    ("numbers", "problem"),
    [
        ({"swiss_matchdays": 3}, "at most 2 matchdays"),
        ({"swiss_matchdays": 0}, "at least one matchday"),
        ({"going_through": 1}, "at least two teams"),
        ({"going_through": 5}, "only 4 have entered"),
        ({"going_through": 0}, "A finals day needs a knockout"),
    ],
)
def test_a_format_that_cannot_be_played_says_why(client, ann, numbers, problem):
    league = seasons.club_draft(ann, 4)
    send_dates(client, league, last_day=day(41), finals_day=day(47))
    chosen = {"kind": "swiss", "swiss_matchdays": 2, "going_through": 2} | numbers

    page = client.post(f"{league.get_absolute_url()}set-up/format/", chosen, follow=True)

    assert problem in page.text
    assert "Publish the league" not in page.text


def test_a_league_whose_finals_day_is_its_first_is_played_in_that_day(client, ann):
    league = seasons.club_draft(ann, 4)

    page = send_dates(client, league, first_day=day(-3), last_day=day(-3), finals_day=day(-3))
    dashboard = client.post(f"{league.get_absolute_url()}set-up/publish/", follow=True)

    assert "<h2>A knockout from the start</h2>" in page.text
    assert "Start: Semi-finals" in dashboard.text
    assert "Ready for you to start</b>: Semi-finals" in client.get("/").text


def test_the_dashboard_leads_from_the_final_table_to_the_champion(client, ann):
    league = seasons.swiss(ann, size=4, matchdays=2, going_through=2, finals_day=day(19))
    base = league.get_absolute_url()
    settle(league, ann, 1, 2)
    assert "Confirm the qualifiers" in client.get(f"{base}organise/").text
    assert [item.title for item in digest.items_for(ann, at(0))] == [
        "Office Cup: confirm the qualifiers"
    ]
    shown = {"team": client.get(f"{base}qualifiers/").context["qualifiers"]}

    client.post(f"{base}teams/{shown['team'][1]}/attendance/")
    assert "have changed" in client.post(f"{base}qualifiers/", shown, follow=True).text
    client.post(f"{base}teams/{shown['team'][1]}/attendance/", {"can_come": ""})
    page = client.post(f"{base}qualifiers/", shown, follow=True).text
    assert ("Start it today instead" in page, "Start: Final" in page) == (True, False)
    assert "Ready for you to start" not in client.get("/").text

    assert "Pause everything" in client.post(f"{base}matchdays/3/open/", follow=True).text
    (final,) = fixtures_on(league, 3)
    level = {"first": 0, "second": 0, "reason": "Tablets died"}
    assert "say who goes on" in client.post(f"{final.get_absolute_url()}paper/", level).text
    client.post(f"{final.get_absolute_url()}paper/", level | {"goes_on": 1})
    assert f"Champions: {final.second}" in client.get(f"{base}organise/").text


def test_everyone_is_told_why_a_draw_stands_and_an_organiser_can_redraw_it(client, ann):
    league = seasons.knockout(ann)
    base = league.get_absolute_url()
    settle(league, ann, 1, 2)
    corrected = fixtures_on(league, 1)[0]
    seasons.win_on_paper(corrected, corrected.second, ann, BEFORE)
    assert "The draw stands" in client.get(f"{base}organise/").text
    lines = client.get(f"{base}matchdays/2/redraw/").context["lines"]
    assert [(line.first.name, line.second.name) for line in lines] == [("p00", "p01")]

    client.force_login(corrected.second.player)
    page = client.get(f"{base}fixtures/?matchday=2").text
    assert ("The draw stands" in page, "/redraw/" in page) == (True, False)

    client.force_login(ann)
    client.post(f"{base}matchdays/2/redraw/", {"reason": "Wrong score"})
    assert [str(each) for each in fixtures_on(league, 2)] == ["p01 v p03"]


def test_an_organiser_is_told_when_a_matchday_with_no_closing_date_holds_the_league_up(ann):
    seasons.publish(seasons.club_draft(ann, 4), ann, Format(Kind.SWISS, 2), has_closing_dates=False)
    tick(at(0, 8))

    def is_told(now):
        return any("waiting for this to end" in item.title for item in digest.items_for(ann, now))

    assert (is_told(at(4)), is_told(at(7))) == (False, True)


def test_an_organiser_is_warned_when_the_table_will_not_be_final_by_the_finals_day(client, ann):
    league = seasons.swiss(ann, size=4, matchdays=2, going_through=2, finals_day=day(12))
    later = {"day": day(14), "reason": "Snow"}

    client.post(f"{league.get_absolute_url()}matchdays/2/postpone/", later)

    page = client.get(f"{league.get_absolute_url()}organise/").text
    assert "Matchday 2 runs until Fri 22 Jan, but the finals day is Sat 16 Jan." in page


def test_between_rounds_the_live_panel_tells_of_the_draw_and_of_a_case_that_could_change_it(
    client, ann
):
    league = seasons.knockout(ann, finals_day=day(0))
    base = league.get_absolute_url()
    open_matchday(matchday=league.matchdays.first(), by=ann, now=at(0))
    games = [seasons.game_of(fixture) for fixture in fixtures_on(league, 1)]
    for game in games:
        for side in game.sides:
            moves.lock_secret(game_id=game.pk, player=side.spokesperson, text="4271", now=at(0))
        play(game, "4271", "1234", now=at(0))

    def panel():
        return client.get(f"{base}organise/", headers={"HX-Request": "true"}).text

    assert ("The draw is being made" in panel(), "in dispute" in panel()) == (True, False)
    tick(at(0))
    seasons.report(fresh(games[0]), games[0].sides[1].spokesperson, at(0))
    assert "p00 v p03 is in dispute" in panel()


def test_open_pages_hear_of_a_case(ann):
    league = seasons.knockout(ann, size=2)
    tick(at(0, 8))
    game, before = seasons.game_of(league.fixtures.get()), totals([table_of(league.pk)])

    seasons.report(game, game.sides[0].spokesperson, at(0))

    assert totals([table_of(league.pk)]) != before


@pytest.mark.parametrize("size", [4, 24])
def test_tables_bracket_and_champion_take_a_fixed_number_of_queries(ann, size):
    league = seasons.swiss(ann, size=size, matchdays=1, going_through=size // 2)
    settle(league, ann, 1)
    seasons.confirm(league, ann)
    settle(league, ann, 2, 3, 4, 5)

    with CaptureQueriesContext(connection) as queries:
        results = Results(league)
        through = [row.team.name for row in results.tables[0].rows if row.goes_through]
        champions = [team.name for team in podium_of(results).champions]

    assert (len(through), champions, len(queries)) == (size // 2, ["p00"], 6)
