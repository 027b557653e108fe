"""Changes to a team, as its games see them."""

from datetime import timedelta

import pytest

from accounts.erasure import erase
from core.errors import Refused
from games.models import Venue
from games.services.pad import write_on_pad
from leagues.matches.ending import close_match, reopen_match
from leagues.matches.finding import live_game
from leagues.teams import roster, services
from notifications.models import OutgoingMail
from tests.factories import UserFactory
from tests.games_played import fresh, guess
from tests.live import OpenPage, totals_of
from tests.matches_played import lock_secrets, new_match, page_of, play_game, summary
from tests.smtp import deliver, text_of


def test_a_team_game_starts_with_both_secrets_owed(match):
    sides = live_game(match).sides

    assert [(side.team_name, side.owes) for side in sides] == [
        ("Owls", "secret"),
        ("Foxes", "secret"),
    ]


def test_every_member_is_told_of_the_teams_turn(game, ann, smtp, now):
    OutgoingMail.objects.all().delete()
    guess(game, ann, "1234", now)

    deliver(now + timedelta(minutes=5))

    assert sorted(mail["To"] for mail in smtp.messages) == ["bea@example.org", "ben@example.org"]


def test_one_mail_gives_a_teammate_the_result_and_asks_for_the_next_secret(
    match, ann, amy, smtp, now
):
    play_game(match, ann, now)

    deliver(now + timedelta(minutes=5))

    [to_amy] = [text_of(mail) for mail in smtp.messages if mail["To"] == amy.email]
    assert "You lead the match 1 to 0." in to_amy
    assert "Help to choose your team's secret." in to_amy


def test_a_teammate_hears_the_result_though_the_next_secret_is_locked_at_once(
    match, ann, bea, smtp, now
):
    play_game(match, ann, now)
    lock_secrets(live_game(match), now)

    deliver(now + timedelta(minutes=5))

    mails = [text_of(mail) for mail in smtp.messages if mail["To"] == bea.email]
    assert sum("You trail the match 0 to 1." in mail for mail in mails) == 1


def test_a_leavers_page_is_turned_away_and_hears_no_more_until_the_game_is_over(
    client, match, game, owls, ann, amy, now
):
    client.force_login(amy)
    page = OpenPage(client, game.get_absolute_url())
    services.leave(team=owls, player=amy, now=now)
    assert (page.has_news(), page.fetch().status_code) == (True, 403)

    told = totals_of(amy)
    write_on_pad(game_id=game.pk, player=ann, marks={"3": "out"}, notes=None, now=now)
    assert totals_of(amy) == told

    play_game(match, ann, now)
    assert totals_of(amy) != told
    assert page.fetch().status_code == 200


def test_the_other_teams_match_page_lists_a_newcomer(client, match, owls, ben, olga, now):
    client.force_login(ben)
    page = OpenPage(client, match.get_absolute_url())
    roster.add_member(team=owls, player=olga, now=now)
    assert "olga" in page.catch_up()


def test_someone_who_leaves_loses_sight_at_once_but_stays_on_the_record(
    client, match, game, owls, ann, amy, now
):
    services.leave(team=owls, player=amy, now=now)

    assert page_of(client, amy, game).status_code == 403
    assert page_of(client, amy, match).status_code == 403
    play_game(match, ann, now)
    lines = page_of(client, ann, match).context["lines"]
    assert [line.lineups[0] for line in lines] == [("Owls", ["ann", "amy"]), ("Owls", ["ann"])]
    assert page_of(client, amy, live_game(match)).status_code == 404


def test_the_longest_standing_member_inherits_from_a_captain_who_goes(game, owls, ann, amy, now):
    erase(user=ann, now=now)

    owls.refresh_from_db()
    assert (owls.captain, owls.spokesperson, owls.players) == (amy, amy, [amy])
    assert fresh(game).sides[0].spokesperson == amy


def test_the_last_to_leave_closes_the_team_and_resigns_its_match(match, owls, ann, amy, now):
    for player in (ann, amy):
        services.leave(team=owls, player=player, now=now)

    assert summary(match) == ("finished", (0, 3), 1)
    assert services.found_team(founder=ann, name="Owls", now=now).pk != owls.pk


def test_a_reopened_match_is_played_by_whoever_is_in_the_team_now(match, owls, ann, amy, olga, now):
    close_match(match_id=match.pk, now=now)
    services.leave(team=owls, player=amy, now=now)
    roster.add_member(team=owls, player=olga, now=now)

    reopen_match(match_id=match.pk, now=now)

    assert live_game(match).sides[0].players == [ann, olga]


def test_a_newcomer_joins_the_live_game(game, owls, ann, amy, olga, now):
    roster.add_member(team=owls, player=olga, now=now)

    assert fresh(game).sides[0].players == [ann, amy, olga]


def test_someone_who_changes_teams_sits_out_the_game_whose_secret_they_know(
    client, match, game, owls, foxes, ann, amy, now
):
    services.leave(team=owls, player=amy, now=now)
    roster.add_member(team=foxes, player=amy, now=now)
    assert page_of(client, amy, game).status_code == 403

    play_game(match, ann, now)

    assert live_game(match).side_of(amy).team_name == "Foxes"


def test_someone_in_both_teams_stays_on_the_side_they_were_on(match, foxes, ann, amy, now):
    roster.add_member(team=foxes, player=amy, now=now)

    play_game(match, ann, now)

    assert live_game(match).side_of(amy).team_name == "Owls"


def test_the_spokesperson_can_rotate_each_game(owls, foxes, ann, amy):
    services.choose_spokesperson(team=owls, captain=ann, player=None)
    match = new_match(owls, foxes)

    games = [play_game(match, ann) for _ in range(3)]

    assert [game.side_of(ann).spokesperson for game in games] == [ann, amy, ann]


def test_the_spokesperson_rotates_in_each_of_two_matches_played_side_by_side(owls, foxes, ann, amy):
    services.choose_spokesperson(team=owls, captain=ann, player=None)
    matches = [new_match(owls, foxes), new_match(owls, foxes)]

    games = [play_game(match, ann) for _ in range(2) for match in matches]

    assert [game.side_of(ann).spokesperson for game in games] == [ann, amy, amy, ann]


def test_the_captain_can_change_the_spokesperson_in_mid_game(game, owls, ann, amy, ben):
    services.choose_spokesperson(team=owls, captain=ann, player=amy)

    assert fresh(game).sides[0].spokesperson == amy
    with pytest.raises(Refused, match="must be in the team"):
        services.choose_spokesperson(team=owls, captain=ann, player=ben)


@pytest.fixture
def pupils(db):
    return [UserFactory(username=f"alias-{n}", pupil=True) for n in range(5)]


@pytest.fixture
def school_teams(pupils, now):
    lineups = [("Reds", pupils[:2]), ("Blues", pupils[2:4])]
    return roster.create_teams(lineups=lineups, managed_by="school", now=now)


def test_a_substitute_takes_the_place_and_the_voice_of_whoever_goes(school_teams, pupils, now):
    match = new_match(*school_teams, now=now)

    roster.substitute(team=school_teams[0], leaving=pupils[0], joining=pupils[4], now=now)

    side = live_game(match).sides[0]
    assert (side.players, side.spokesperson) == ([pupils[1], pupils[4]], pupils[4])


def test_an_emptied_managed_team_waits_for_a_substitute(school_teams, pupils, now):
    match = new_match(*school_teams, now=now)
    for pupil in pupils[:2]:
        roster.remove_member(team=school_teams[0], player=pupil, now=now)

    roster.add_member(team=school_teams[0], player=pupils[4], now=now)

    assert live_game(match).sides[0].spokesperson == pupils[4]


def test_a_school_match_page_names_nobody_in_the_other_team(client, school_teams, pupils):
    match = new_match(*school_teams, venue=Venue(presets_only=True))

    text = page_of(client, pupils[0], match).text

    assert ("alias-1" in text, "Blues" in text, "alias-2" in text) == (True, True, False)


def test_outsiders_cannot_see_join_or_challenge_a_managed_team(client, school_teams, owls, ann):
    reds = school_teams[0]

    assert page_of(client, ann, reds).status_code == 404
    assert client.post(f"/teams/join/{reds.join_token}/").status_code == 404
    challenge = client.post(f"/challenge/?team={owls.pk}", {"opponent": "Reds"})
    assert "No team here is called Reds." in challenge.text
