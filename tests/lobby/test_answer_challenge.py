from datetime import timedelta

import pytest
from django.utils import timezone

from core.errors import Refused
from games.models import Game
from games.rules import Options
from games.services import moves
from lobby.challenges import services
from lobby.models import Challenge
from tests.factories import UserFactory
from tests.smtp import deliver, text_of


def accept(challenge, player, now=None):
    return services.accept(
        token=challenge.token, player=player, secret="9053", now=now or timezone.now()
    )


def test_a_visitor_sees_who_asks_and_the_rules_but_not_the_secret(client, ann, challenge_from):
    challenge = challenge_from(ann)

    page = client.get(challenge.get_absolute_url()).text

    assert "ann challenges you" in page
    assert "Each secret is four different digits. It cannot start with 0." in page
    assert f"/accounts/signup/?next=/challenge/{challenge.token}/" in page
    assert "4271" not in page


@pytest.mark.parametrize(
    ("first_move", "secrets"), [("me", ["4271", "9053"]), ("you", ["9053", "4271"])]
)
def test_accepting_starts_play_at_once(client, ann, ben, challenge_from, first_move, secrets):
    challenge = challenge_from(ann, first_move=first_move)
    client.force_login(ben)

    response = client.post(challenge.get_absolute_url(), {"secret": "9-0-5-3"})

    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert [side.secret for side in game.sides] == secrets
    assert [side.owes for side in game.sides] == ["guess", ""]
    assert Challenge.objects.get().secret == ""


def test_a_coin_toss_falls_both_ways(ann, ben, challenge_from):
    first_movers = {accept(challenge_from(ann), ben).sides[0].spokesperson for _ in range(30)}

    assert first_movers == {ann, ben}


def test_the_challenger_gets_one_mail_that_says_it_is_their_turn(ann, ben, challenge_from, smtp):
    accept(challenge_from(ann, first_move="me"), ben)
    deliver(timezone.now() + timedelta(hours=1))

    [mail] = smtp.messages
    assert "ben accepted your challenge.\nIt is your turn. Play by" in text_of(mail)


def test_accepting_twice_leads_to_the_one_game(ann, ben, challenge_from):
    challenge = challenge_from(ann)

    assert accept(challenge, ben) == accept(challenge, ben) == Game.objects.get()


def test_a_second_person_is_told_that_the_link_is_used(client, ann, ben, olga, challenge_from):
    challenge = challenge_from(ann)
    accept(challenge, ben)
    client.force_login(olga)

    assert "already been accepted" in client.post(challenge.get_absolute_url(), {}).text
    assert Game.objects.count() == 1


def test_only_the_named_player_can_answer(ann, ben, olga, challenge_from):
    challenge = challenge_from(ann, invitee=ben)

    with pytest.raises(Refused, match="for someone else"):
        accept(challenge, olga)
    with pytest.raises(Refused, match="for someone else"):
        services.decline(token=challenge.token, player=olga, now=timezone.now())
    with pytest.raises(Refused, match="your own challenge"):
        accept(challenge, ann)


def test_a_pupil_cannot_take_up_a_link(client, ann, challenge_from):
    client.force_login(UserFactory(pupil=True))

    assert client.post(challenge_from(ann).get_absolute_url(), {}).status_code == 403


def test_a_challenge_expires_after_fourteen_days(ann, ben, challenge_from):
    challenge = challenge_from(ann)
    expiry = challenge.created_at + timedelta(days=14)

    with pytest.raises(Refused, match="expired"):
        accept(challenge, ben, expiry)
    assert accept(challenge, ben, expiry - timedelta(seconds=1))


def test_declining_closes_it_and_tells_the_challenger(client, ann, ben, challenge_from, smtp):
    challenge = challenge_from(ann, invitee=ben)
    client.force_login(ben)

    client.post(f"/challenge/{challenge.token}/decline/")
    deliver()

    [mail] = smtp.messages
    assert "ben said no" in text_of(mail)
    with pytest.raises(Refused, match="declined"):
        accept(challenge, ben)


def test_only_the_challenger_can_cancel(client, ann, ben, challenge_from):
    challenge = challenge_from(ann)
    states = []
    for player in (ben, ann):
        client.force_login(player)
        client.post(f"/challenge/{challenge.token}/cancel/")
        states.append(Challenge.objects.get().state)

    assert states == ["open", "cancelled"]


def test_blocking_closes_challenges_and_links_until_it_is_lifted(client, ann, ben, challenge_from):
    challenge_from(ann, invitee=ben)
    link = challenge_from(ben)
    client.force_login(ben)

    client.post("/blocked/", {"username": "ann"})

    assert Challenge.objects.get(invitee=ben).state == "declined"
    with pytest.raises(Refused, match="not taking games"):
        accept(link, ann)
    client.post("/blocked/", {"username": "ann", "unblock": ""})
    assert accept(link, ann)


@pytest.mark.parametrize(
    "options", [Options(three_strikes=True), Options(turn_days=None, turn_minutes=2)]
)
def test_a_rematch_keeps_the_rules_and_swaps_the_first_move(
    client, ann, ben, challenge_from, options
):
    game = accept(challenge_from(ann, first_move="me", options=options), ben)
    moves.resign(game_id=game.pk, player=ann, now=timezone.now())
    url = f"/challenge/?rematch={game.pk}"
    client.force_login(ann)

    initial = client.get(url).context["form"].initial
    offered = client.post(url, {name: each for name, each in initial.items() if each is not None})
    client.force_login(ben)

    assert "ann wants a rematch" in client.get(game.get_absolute_url()).text
    assert client.get(url).url == offered.url
    rematch = accept(Challenge.objects.get(rematch_of=game), ben)
    assert (rematch.options, rematch.sides[0].spokesperson) == (options, ben)
