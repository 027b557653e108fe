import re

import pytest
import time_machine
from django.utils.html import strip_tags

from leagues.models import League
from leagues.setup import entering, planning
from leagues.teams.roster import create_teams
from tests import seasons
from tests.schools.factories import make_class
from tests.seasons import BEFORE, day


@pytest.fixture(autouse=True)
def _before_the_season():
    with time_machine.travel(BEFORE):
        yield


def as_shown(response):
    return {field.name: field.value() or "" for field in response.context["form"]}


def test_a_club_goes_through_every_step(client, ann, ben):
    client.force_login(ann)
    rules = client.post("/leagues/new/", {"name": "Office Cup", "who": "players"}).url
    entries = client.post(rules, {"game_count": 3, "cycles": 2, "variant": "words"}, follow=True)
    league = League.objects.get()
    assert f"/leagues/enter/{league.join_token}/" in entries.text
    for player in (ben, ann):
        client.force_login(player)
        client.post(f"/leagues/enter/{league.join_token}/")
    base = f"{league.get_absolute_url()}set-up/"
    dates = as_shown(client.get(f"{base}dates/")) | {"time_zone": "Europe/Paris"}
    assert "Matchdays needed: 2" in client.post(f"{base}dates/", dates, follow=True).text

    client.post(f"{base}publish/")

    league.refresh_from_db()
    assert (league.is_running, league.variant, league.turn_days) == (True, "words", 3)
    assert [each.opens_at for each in league.fixtures.all()] == [seasons.at(0, 7), seasons.at(7, 7)]


def test_an_organiser_is_asked_to_enter_only_until_they_have(client, ann):
    league = seasons.club_draft(ann, 2)
    client.force_login(ann)
    assert "Enter the league yourself" in client.get(league.get_absolute_url(), follow=True).text
    entering.enter_alone(league=league, player=ann)
    page = client.get(league.get_absolute_url(), follow=True).text
    assert ("Entry link" in page, "Enter the league yourself" in page) == (True, False)


def test_the_proposed_divisions_are_offered_only_if_they_would_change_something(client, ann):
    league = seasons.club_draft(ann, 4)
    seasons.set_dates(league, ann)
    base, button = f"{league.get_absolute_url()}set-up/", "Use the proposed divisions"
    client.force_login(ann)
    assert button not in client.post(f"{base}propose/", follow=True).text

    halves = {entry.pk: n % 2 for n, entry in enumerate(league.entries.all())}
    planning.arrange(league=league, numbers=halves, own_pace={}, by=ann)
    assert button in client.get(f"{base}preview/").text


def test_a_league_of_single_players_is_not_told_of_teams(client, ann):
    league = seasons.club(ann, 2)
    seasons.tick(seasons.at(0, 8))
    client.force_login(ann)
    fixture = f"fixtures/{league.fixtures.get().pk}"
    pages = ["", "cross-table/", "organise/", "settings/", "next-season/", "print/certificates/"]
    for page in (*pages, f"{fixture}/paper/", f"{fixture}/postpone/"):
        response = client.get(league.get_absolute_url() + page)
        assert response.status_code == 200
        text = strip_tags(response.text.split("<main")[1])
        assert re.findall(r"(?i).{0,30}\b(?:teams?|pupils)\b", text) == [], page


def test_dates_in_the_wrong_order_are_refused_and_kept(client, ann):
    url = f"{seasons.club_draft(ann, 2).get_absolute_url()}set-up/dates/"
    client.force_login(ann)

    response = client.post(url, as_shown(client.get(url)) | {"last_day": day(-1)})

    assert response.status_code == 422
    assert "The last day is before the first day" in response.text
    assert 'value="2027-01-03"' in response.text


def test_a_new_division_takes_the_pace_that_suits_its_teams(client, ann, oak):
    make_class(oak, "4 Birch", "ABCD")
    league = seasons.school_draft(oak, ann)
    seasons.set_dates(league, ann)
    url = f"{league.get_absolute_url()}set-up/divisions/"
    client.force_login(ann)
    moved = {f"entry-{entry.pk}": 2 for entry in league.entries.all()[:2]}

    client.post(url, as_shown(client.get(url)) | moved)

    assert [(each.entries.count(), each.own_pace) for each in league.divisions.all()] == [
        (2, False)
    ] * 2


def test_a_captain_enters_the_team_they_already_have(client, ann, ben, olga):
    league = seasons.club_draft(ann, 0, kind="teams")
    (team,) = create_teams(lineups=[("Owls", [ben, olga])], managed_by="test", now=BEFORE)
    team.managed_by, team.captain = "", ben
    team.save()
    client.force_login(ben)

    client.post(f"/leagues/enter/{league.join_token}/", {"bring": team.pk})

    entry = league.entries.get()
    assert (str(entry), entry.players) == ("Owls", [ben, olga])


def test_a_teacher_substitutes_a_pupil_from_the_team_page(client, ann, oak, derby):
    reserve = make_class(oak, "Reserves", ["Quentin Fox"]).pupils.get().user
    entry = derby.entries.first()
    leaving, staying = entry.players
    client.force_login(ann)

    fields = {"leaving": leaving.pk, "joining": reserve.pk, "reason": "Ill"}
    client.post(f"{entry.get_absolute_url()}substitute/", fields)

    assert entry.players == [staying, reserve]
    assert "Quentin Fox joined" in client.get(f"{derby.get_absolute_url()}log/").text
