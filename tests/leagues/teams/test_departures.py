"""Someone who was in a team is told why its pages have gone. Nobody else learns of them."""

import pytest

from accounts.erasure import erase
from leagues.models import Departure
from leagues.season import lineups
from leagues.setup import entering
from leagues.teams import joining, personal_data, services
from tests import seasons
from tests.matches_played import page_of
from tests.schools.factories import make_class, make_school
from tests.seasons import at


def answers(client, user, paths):
    client.force_login(user)
    return [client.get(path) for path in paths]


def game_paths(game):
    return [game.get_absolute_url() + end for end in ("", "review/")]


def test_a_removed_player_is_told_and_an_outsider_is_not(
    client, owls, match, game, ann, amy, olga, now
):
    services.remove(team=owls, captain=ann, player=amy, now=now)
    paths = [*game_paths(game), match.get_absolute_url()]
    for answer in answers(client, amy, paths):
        assert answer.status_code == 403
        assert "You are no longer in this team" in answer.text
        assert "Foxes" not in answer.text
    said = client.post(game.get_absolute_url(), {"form": "say", "message": "Hello?"})
    assert "You are no longer in this team" in said.text
    assert "You are no longer in this team" in page_of(client, amy, owls).text
    assert {answer.status_code for answer in answers(client, olga, paths)} == {404}
    assert "no longer" not in page_of(client, olga, owls).text


def test_a_closed_team_says_so_to_those_who_were_in_it(client, owls, ann, amy, olga, now):
    for player in (ann, amy):
        services.leave(team=owls, player=player, now=now)
    assert "Everyone has left this team, so it has closed." in page_of(client, ann, owls).text
    assert page_of(client, olga, owls).status_code == 404


def test_a_substituted_pupil_is_told_on_every_page_of_the_league(client, ann):
    school = make_school(ann)
    make_class(school, "4 Hazel", [f"Child {letter}" for letter in "ABCDEF"])
    league = seasons.publish(seasons.school_draft(school, ann, size=3), ann)
    seasons.tick(at(0, 8))
    fixture = league.fixtures.get()
    game, leaver = seasons.game_of(fixture), fixture.first.players[-1]
    lineups.substitute(
        entry=fixture.first, leaving=leaver, joining=None, by=ann, reason="Ill", now=at(0, 9)
    )
    in_league = [league.get_absolute_url(), fixture.first.get_absolute_url()]
    for answer in answers(client, leaver, in_league):
        assert "You are not playing in this league now. Ask your teacher why." in answer.text
    for answer in answers(client, leaver, [*game_paths(game), fixture.match.get_absolute_url()]):
        assert "You are no longer in this team" in answer.text


@pytest.mark.parametrize("kind", ["teams", "players"])
def test_a_player_whose_entry_was_removed_is_told(client, ann, ben, olga, now, kind):
    league = seasons.club_draft(ann, 0, kind)
    if kind == "teams":
        entering.start_team(league=league, player=ben, name="Foxes", now=now)
    else:
        entering.enter_alone(league=league, player=ben)
    entering.remove_entry(entry=league.entries.get(), by=ann)
    assert "You are no longer in this league." in page_of(client, ben, league).text
    assert page_of(client, olga, league).status_code == 404


def test_teams_left_are_exported_and_erased(owls, amy, now):
    services.leave(team=owls, player=amy, now=now)
    assert personal_data.export(amy)["teams_left"] == [{"team": "Owls", "league": None}]
    erase(user=amy, now=now)
    assert not Departure.objects.exists()


def test_the_team_sees_who_said_no_but_not_whom_it_uninvited(client, owls, ann, ben, olga, now):
    for player in (ben, olga):
        joining.invite(team=owls, captain=ann, username=player.username, now=now)
    joining.decline(team=owls, player=ben, now=now)
    joining.withdraw_invitation(team=owls, captain=ann, player=olga)
    page = page_of(client, ann, owls).text
    assert "ben<small>Invited, but said no" in page
    assert "olga" not in page
