"""A challenge that was declined, bounced, found its reader late, or lost one of its people."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import addresses
from accounts.erasure import erase
from lobby.challenges import services
from lobby.models import Challenge
from tests.factories import UserFactory
from tests.forms import browser
from tests.live import OpenPage
from tests.smtp import deliver

ZOE = "zoe@example.org"


def page(user, thing=None):
    return browser(user).get(thing.get_absolute_url() if thing else "/").text


def test_a_declined_challenge_shows_for_a_week(ann, ben, challenge_from, time_machine):
    challenge = challenge_from(ann, invitee=ben)
    home = OpenPage(browser(ann), "/")
    services.decline(token=challenge.token, player=ben, now=timezone.now())

    assert "Declined" in home.catch_up()
    assert "You challenged ben" in page(ann, challenge)
    assert "This challenge was declined." in page(ann, challenge)
    assert challenge.token not in page(ben)
    time_machine.move_to(timezone.now() + timedelta(days=8))
    assert challenge.token not in page(ann)


@pytest.mark.parametrize("has_an_account", [False, True])
def test_a_bounce_is_shown_whoever_has_the_address(ann, challenge_from, smtp, has_an_account):
    if has_an_account:
        UserFactory(username="zoe-z", email=ZOE)
    challenge = challenge_from(ann, email=ZOE)
    home, waiting = (OpenPage(browser(ann), path) for path in ("/", challenge.get_absolute_url()))
    smtp.recipient_replies[ZOE] = "550 5.1.1 User unknown"
    deliver(timezone.now() + timedelta(hours=1))

    assert "Not delivered" in home.catch_up()
    assert "Our email to that address did not arrive." in waiting.catch_up()
    assert "zoe-z" not in page(ann) + page(ann, challenge)


def test_it_reaches_whoever_confirms_the_address_and_the_sender_learns_nothing(ann, challenge_from):
    challenge = challenge_from(ann, email=ZOE)
    before = browser(ann).get("/").context["challenges"]
    zoe = UserFactory(username="zoe-z", email=ZOE, email_verified=False)
    assert challenge.token not in page(zoe)

    addresses.mark_verified(zoe)

    assert "ann challenges you" in page(zoe)
    assert browser(ann).get("/").context["challenges"] == before
    assert "zoe-z" not in page(ann, challenge)


def test_a_block_keeps_it_from_the_owner_of_the_address(ann, ben, challenge_from):
    services.block(blocker=ben, blocked=ann, now=timezone.now())
    assert challenge_from(ann, email=ben.email).token not in page(ben)


def test_a_deleted_challengers_link_explains_and_keeps_nothing(ann, ben, challenge_from):
    link, _mailed = challenge_from(ann), challenge_from(ann, email=ben.email)
    erase(user=ann, now=timezone.now())

    for reader in (None, ben):
        assert "The player who made this challenge has deleted their account." in page(reader, link)
    kept = Challenge.objects.values_list("state", "secret", "email", "invitee")
    assert set(kept) == {("cancelled", "", "", None)}


def test_the_challenger_is_told_of_a_deleted_player_but_never_whose_an_address_was(
    ann, ben, challenge_from
):
    named, mailed = challenge_from(ann, invitee=ben), challenge_from(ann, email=ben.email)
    erase(user=ben, now=timezone.now())

    assert "was for has deleted their account." in page(ann, named)
    assert "This challenge was declined." in page(ann, mailed)
    assert "<h1>Your challenge link</h1>" in page(ann, mailed)
    assert "ben@" not in page(ann) + page(ann, mailed)


def test_an_accepted_challenge_still_leads_to_its_game(ann, ben, challenge_from):
    challenge = challenge_from(ann)
    game = services.accept(token=challenge.token, player=ben, secret="9053", now=timezone.now())
    erase(user=ann, now=timezone.now())
    assert browser(ben).get(challenge.get_absolute_url()).url == game.get_absolute_url()
