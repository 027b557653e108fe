import re
from datetime import timedelta

import pytest
from django.utils import timezone

from core.errors import Refused
from games.rules import Options, Variant
from lobby.models import Block, Challenge
from tests.factories import UserFactory
from tests.smtp import deliver, html_of, links_in, text_of


@pytest.fixture(autouse=True)
def _signed_in(client, ann):
    client.force_login(ann)


def test_the_default_form_makes_a_link_with_a_picked_secret(client):
    response = client.post("/challenge/", {})

    challenge = Challenge.objects.get()
    assert response.url == f"/challenge/{challenge.token}/"
    assert challenge.options == Options()
    assert challenge.secret in challenge.space.codes()


def test_every_option_is_carried_to_the_challenge(client):
    chosen = dict.fromkeys(
        [
            "leading_zero",
            "instant_win",
            "three_strikes",
            "repeat_loses_turn",
            "by_hand",
            "casual",
        ],
        True,
    )

    client.post(
        "/challenge/",
        {
            "secret": "0 1 2 3 4",
            "variant": "five_digits",
            "turn_days": "none",
            **chosen,
        },
    )

    challenge = Challenge.objects.get()
    assert challenge.options == Options(variant=Variant.FIVE_DIGITS, turn_days=None, **chosen)
    assert challenge.secret == "01234"


def test_a_bad_secret_is_explained_and_the_form_is_kept(client, ben):
    response = client.post("/challenge/", {"secret": "bell", "variant": "words", "opponent": "ben"})

    assert "You used l twice. Pick a word with four different letters." in response.text
    assert 'value="bell"' in response.text
    assert re.search(r'value="words"[^>]* checked', response.text)
    assert not Challenge.objects.exists()


def test_a_username_is_found_in_any_case_and_its_owner_is_mailed(client, ben, smtp):
    response = client.post("/challenge/", {"secret": "4271", "opponent": "BEN"})
    deliver()

    [mail] = smtp.to("ben@example.org")
    assert mail["Subject"] == "ann challenges you to Bulls and Cows"
    assert links_in(mail)[0].endswith(response.url)
    assert "4271" not in text_of(mail) + html_of(mail)


@pytest.mark.parametrize(
    ("opponent", "message"),
    [
        ("nobody", "Nobody here is called nobody."),
        ("happy-otter", "Nobody here is called happy-otter."),
        ("ann", "That is you!"),
        ("ANN@example.org", "That is you!"),
        ("ben@", "That email address does not look right."),
    ],
)
def test_an_opponent_who_cannot_be_challenged_is_named(client, opponent, message):
    UserFactory(username="happy-otter", pupil=True)

    assert message in client.post("/challenge/", {"opponent": opponent}).text
    assert not Challenge.objects.exists()


def test_a_stranger_is_invited_by_email(client, smtp):
    response = client.post("/challenge/", {"opponent": "new@example.net"})
    deliver()

    [mail] = smtp.to("new@example.net")
    assert links_in(mail)[0].endswith(response.url)
    assert mail["List-Unsubscribe"]


def test_a_challenge_by_email_does_not_say_whose_address_it_is(client):
    UserFactory(username="hidden-name", email="known@example.net")

    page = client.post("/challenge/", {"opponent": "known@example.net"}, follow=True)

    assert "You challenged known@example.net" in page.text
    assert "hidden-name" not in page.text + client.get("/").text


def test_the_eleventh_invitation_by_email_in_a_day_is_refused(ann, challenge_from):
    for number in range(10):
        challenge_from(ann, email=f"friend{number}@example.net")

    with pytest.raises(Refused, match="10 invitations by email a day"):
        challenge_from(ann, email="one-more@example.net")
    assert challenge_from(ann, email="one-more@example.net", now=timezone.now() + timedelta(days=1))


def test_one_address_gets_three_invitations_a_day_from_everyone(ann, challenge_from):
    for _ in range(3):
        challenge_from(UserFactory(), email="popular@example.net")

    with pytest.raises(Refused, match="enough invitations"):
        challenge_from(ann, email="Popular@example.net")


def test_a_second_challenge_to_the_same_player_waits_for_the_first(ann, ben, challenge_from):
    challenge_from(ann, invitee=ben)

    with pytest.raises(Refused, match="already challenged ben"):
        challenge_from(ann, invitee=ben)


def test_a_blocked_player_reaches_the_blocker_neither_by_name_nor_by_address(
    ann, ben, challenge_from, smtp
):
    Block.objects.create(blocker=ben, blocked=ann)

    with pytest.raises(Refused, match="ben is not taking games from you"):
        challenge_from(ann, invitee=ben)
    by_address = challenge_from(ann, email=ben.email)
    deliver()

    assert (by_address.invitee, smtp.messages) == (None, [])
