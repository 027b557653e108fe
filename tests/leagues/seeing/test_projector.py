import re

import pytest
from django.utils.html import strip_tags

from disputes.rules import Decision
from disputes.services import refereeing
from games.services import moves
from leagues.rules.formats import Format, Kind
from leagues.season import dates, decisions, end_of_season, entries, knockouts, league_settings
from leagues.season.opening import open_matchday
from leagues.spectators.slides import slides_of
from leagues.tables.results import Results
from schools.models import School
from schools.settings.services import change_settings
from tests import big_leagues, seasons
from tests.live import OpenPage
from tests.seasons import at, fixtures_on, settle, tick


def words(page):
    return " ".join(strip_tags(page.replace("<", " <")).split())


def resign(fixture, now):
    game = seasons.game_of(fixture)
    for side in game.sides:
        moves.lock_secret(game_id=game.pk, player=side.spokesperson, text="4271", now=now)
    moves.resign(
        game_id=game.pk, player=seasons.side_of(game, fixture.second).spokesperson, now=now
    )
    return game


def test_the_projector_is_told_of_everything_that_it_shows_in_a_season(client, ann, county):
    client.force_login(ann)
    screen = OpenPage(client, f"{county.get_absolute_url()}projector/")
    now = at(19)
    actor = {"by": ann, "now": now}

    def shows(text):
        before = words(screen.text)
        return text in words(screen.catch_up()) and text not in before

    league_settings.rename(league=county, name="Shire Cup", **actor)
    assert shows("Shire Cup")
    school = School.objects.get(name="Oak Primary")
    change_settings(
        school=school, name="Yew", time_zone="UTC", weekdays=range(5), blocked_words=[], now=now
    )
    assert shows("Team A Yew")
    tick(at(0, 8))
    assert shows("Provisional")
    settle(county, ann, 1, 2, now=at(1))
    assert shows("Team A Yew In line 4")
    knockouts.set_knockout(league=county, places=2, third_place=False, **actor)
    assert shows("The top 2 go through")
    seasons.confirm(county, ann, now)
    assert shows("Next: Final")
    (final,) = fixtures_on(county, 3)
    open_matchday(matchday=final.matchday, **actor)
    assert shows("Now playing: Final")
    dates.pause(league=county, reason="Fire drill", **actor)
    assert shows("Play is paused")
    dates.resume(league=county, **actor)
    assert shows("0\N{EN DASH}0 Final · Playing")
    resign(final, now)
    assert shows("1\N{EN DASH}0")
    resign(final, now)
    game = resign(final, now)
    assert shows(f"Champions {final.first}")
    case = seasons.report(game, game.sides[0].spokesperson, now)
    assert shows("Champions Provisional")
    refereeing.rule(case_id=case.pk, referee=ann, decision=Decision.DISMISS, now=now)
    assert shows(f"Champions {final.first}")
    decisions.decide(fixture=final, award="walkover_second", reason="", **actor)
    assert shows(f"Champions {final.second}")
    entries.withdraw(entry=final.first, reason="", **actor)
    assert shows("Withdrawn")
    end_of_season.close_season(league=county, **actor)
    assert screen.has_news()
    assert not re.search("child-", screen.text)


@pytest.mark.parametrize(
    ("teams", "format", "weeks", "titles"),
    [
        (41, Format(Kind.SWISS, 2), 2, ["Table"] * 3),
        (16, seasons.ROUND_ROBIN, 3, ["Table"]),
        (
            20,
            Format(Kind.KNOCKOUT),
            9,
            ["Next: Last 32", *(f"Knockout: Part {n} of 4" for n in "1234")],
        ),
    ],
)
def test_every_team_is_on_some_page(ann, organiser, teams, format, weeks, titles):
    names = [f"Team {n:02}" for n in range(teams)]
    league = big_leagues.region(ann, names, ["Oak"], format, weeks=weeks)

    page = organiser.page(f"{league.get_absolute_url()}projector/")

    assert [slide.title for slide in slides_of(Results(league))] == titles
    assert sorted(set(re.findall(r"Team \d\d", page))) == names


def test_the_projector_follows_the_bracket_to_the_round_in_hand(ann):
    league = seasons.knockout(ann, size=16)

    def rounds_shown():
        parts = [slide.content for slide in slides_of(Results(league)) if slide.kind == "bracket"]
        return [[str(column.matchday) for column in part.columns] for part in parts]

    assert rounds_shown() == [["Last 16", "Quarter-finals", "Semi-finals"]] * 2
    settle(league, ann, 1)
    assert rounds_shown() == [["Quarter-finals", "Semi-finals", "Final"]]
