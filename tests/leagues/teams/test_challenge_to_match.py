from html import unescape

import pytest
from django.utils import timezone

from core.errors import Refused
from games.rules import Options
from leagues.matches.finding import live_game
from leagues.models import Match
from leagues.teams import roster
from leagues.teams.services import hand_over, leave
from lobby.challenges import services
from lobby.models import Challenge
from tests.games_played import play
from tests.matches_played import page_of, play_game
from tests.smtp import deliver, text_of


@pytest.fixture
def post(client):
    def post(user, path, **fields):
        client.force_login(user)
        return client.post(path, fields, follow=True)

    return post


@pytest.fixture
def challenge(owls, foxes, ann, now):
    return services.make_team_challenge(
        captain=ann, team=owls, invited_team=foxes, options=Options(), first_move="me", now=now
    )


def test_a_friends_challenge_for_two_games_makes_a_match_and_then_a_rematch(
    client, post, ann, ben, now
):
    terms = {"game_count": 2, "first_move": "me", "replay_draws": "True"}
    post(ann, "/challenge/", opponent="ben", secret="4271", **terms)
    invitation = Challenge.objects.get()
    assert "A match of 2 games (rounds)" in page_of(client, ben, invitation).text

    post(ben, invitation.get_absolute_url(), secret="9053")

    match = Match.objects.get()
    assert (match.parties, match.replay_draws) == ((ann, ben), True)
    first = play(live_game(match), "9053", "1234", now=now)
    last = play_game(match, ann, now)
    assert "Rematch" not in page_of(client, ann, first).text
    assert "Rematch" in page_of(client, ann, last).text
    assert '<option value="1" selected>1<' in client.get("/challenge/").text
    rematch = client.get(f"/challenge/?rematch={last.pk}")
    assert '<option value="2" selected>2<' in rematch.text
    offered = rematch.context["form"].initial
    assert (offered["opponent"], offered["game_count"], offered["first_move"]) == ("ben", 2, "you")


@pytest.mark.parametrize("count", ["0", "16", "two"])
def test_the_number_of_games_is_checked(post, ann, count):
    assert "Choose from 1 to 15 games." in post(ann, "/challenge/", game_count=count).text


def test_a_players_fresh_form_and_a_teams_each_offer_their_own_terms(client, owls, ann):
    client.force_login(ann)
    paths = ["/challenge/", f"/challenge/?team={owls.pk}"] * 2

    assert ["Team talk" in client.get(path).text for path in paths] == [False, True] * 2


def test_a_captain_challenges_a_team_by_name_and_its_captain_accepts(
    client, post, owls, foxes, ann, ben, smtp
):
    terms = {"game_count": 3, "first_move": "you", "presets_only": "True"}
    post(ann, f"/challenge/?team={owls.pk}", opponent="foxes", **terms)
    deliver(timezone.now())
    [mail] = smtp.messages
    assert (mail["To"], "Owls" in text_of(mail)) == (ben.email, False)
    client.force_login(ben)
    assert "Owls challenges you" in client.get("/").text

    post(ben, Challenge.objects.get().get_absolute_url())

    match = Match.objects.get()
    assert (match.parties, match.game_count, match.presets_only) == ((foxes, owls), 3, True)
    assert [side.owes for side in live_game(match).sides] == ["secret", "secret"]


def test_a_team_link_is_accepted_with_a_team_that_the_reader_captains(
    client, post, owls, foxes, ann, ben, bea
):
    post(ann, f"/challenge/?team={owls.pk}")
    link = Challenge.objects.get()
    assert "Only a team's captain can accept." in unescape(page_of(client, bea, link).text)
    post(bea, link.get_absolute_url(), team=foxes.pk)
    assert not Match.objects.exists()

    post(ben, link.get_absolute_url(), team=foxes.pk)

    assert set(Match.objects.get().parties) == {owls, foxes}


def test_only_a_captain_challenges(post, owls, amy):
    assert post(amy, f"/challenge/?team={owls.pk}").status_code == 404


def test_a_challenge_follows_the_captaincy(challenge, foxes, ben, bea, now):
    hand_over(team=foxes, captain=ben, player=bea)

    with pytest.raises(Refused, match="for someone else"):
        services.accept(token=challenge.token, player=ben, now=now)
    assert services.accept(token=challenge.token, player=bea, now=now).side_of(bea)


def test_teams_that_share_a_player_cannot_meet(challenge, foxes, amy, ben, now):
    roster.add_member(team=foxes, player=amy, now=now)

    with pytest.raises(Refused, match="these are in both teams: amy"):
        services.accept(token=challenge.token, player=ben, now=now)


def test_a_team_that_has_shrunk_to_one_cannot_start_a_match(challenge, owls, amy, ben, now):
    leave(team=owls, player=amy, now=now)

    with pytest.raises(Refused, match="Owls needs two players"):
        services.accept(token=challenge.token, player=ben, now=now)


def test_a_block_between_captains_closes_and_prevents_challenges(
    post, challenge, owls, ann, ben, now
):
    services.block(blocker=ben, blocked=ann, now=now)

    assert Challenge.objects.get().state == "declined"
    again = post(ann, f"/challenge/?team={owls.pk}", opponent="Foxes")
    assert "ben is not taking games from you." in again.text


def test_a_captain_offers_the_same_team_a_rematch(client, post, challenge, ann, amy, ben, now):
    services.accept(token=challenge.token, player=ben, now=now)
    game = play_game(Match.objects.get(), ann, now)
    assert "Rematch" not in page_of(client, amy, game).text

    post(ann, f"/challenge/?rematch={game.pk}", opponent="Foxes")

    assert "Owls wants a rematch" in page_of(client, ben, game).text
