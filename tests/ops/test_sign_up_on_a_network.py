"""Over plain HTTP, only the machine itself and invited people make accounts."""

import html
import re
from datetime import timedelta

import ifaddr
import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.rules import Options
from leagues.models import League, Team
from lobby.challenges.services import make_challenge
from schools.models import LeagueInvitation
from schools.staff.services import invite
from tests.factories import PASSWORD
from tests.matches_played import new_team
from tests.schools.factories import make_school
from tests.seasons import club_draft

LAPTOP, TABLET = "192.168.1.20", "192.168.1.77"
FIELDS = {"username": "zoe", "email": "z@example.org", "password1": PASSWORD, "old_enough": "on"}


@pytest.fixture(autouse=True)
def _classroom(db, settings, monkeypatch):
    settings.SIGNUP_NEEDS_INVITATION = True
    wifi = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP(LAPTOP, 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])


@pytest.fixture(params=["challenge", "team", "league", "teacher", "visiting school"])
def link(request, ann):
    now = timezone.now()
    match request.param:
        case "challenge":
            held = make_challenge(challenger=ann, options=Options(), secret="4271", now=now)
        case "team":
            return reverse("leagues:join_team", args=[new_team("Owls", ann).join_token])
        case "league":
            club_draft(ann, 2)
            return reverse("leagues:enter", args=[League.objects.get().join_token])
        case "teacher":
            held = invite(school=make_school(ann), by=ann, now=now)
        case _:
            club_draft(ann, 2)
            held = LeagueInvitation.objects.create(
                league=League.objects.get(), expires_at=now + timedelta(days=7)
            )
    return held.get_absolute_url()


def signs_up(browser, path="/accounts/signup/"):
    browser.post(path, FIELDS)
    return User.objects.filter(username="zoe").exists()


def sign_up_links(response):
    return [html.unescape(url) for url in re.findall(r'"(/accounts/signup/[^"]*)"', response.text)]


@pytest.mark.parametrize(
    ("address", "headers", "is_let_in"),
    [
        ("127.0.0.1", {}, True),
        (LAPTOP, {}, True),
        (f"::ffff:{LAPTOP}", {}, True),
        (TABLET, {}, False),
        (TABLET, {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}, False),
        ("127.0.0.1", {"X-Forwarded-For": TABLET}, False),
    ],
)
def test_without_an_invitation_only_the_laptop_signs_up(address, headers, is_let_in):
    browser = Client(REMOTE_ADDR=address, headers=headers)
    assert bool(sign_up_links(browser.get("/"))) == is_let_in
    assert signs_up(browser) == is_let_in


def test_every_way_to_sign_up_from_an_invitation_is_open(link):
    tablet = Client(REMOTE_ADDR=TABLET)
    offered = set(sign_up_links(tablet.get(link, follow=True)))
    assert all("password1" in tablet.get(url).text for url in offered)
    assert signs_up(tablet, offered.pop())


def test_an_invitation_that_has_ended_lets_nobody_in(link):
    Team.objects.update(disbanded_at=timezone.now())
    League.objects.update(state=League.State.CLOSED)
    with time_machine.travel(timezone.now() + timedelta(days=60)):
        assert not signs_up(Client(REMOTE_ADDR=TABLET), f"/accounts/signup/?next={link}")


def test_an_invitation_does_not_open_a_closed_sign_up(link, settings):
    settings.ACCOUNT_SIGNUP_ENABLED = False
    assert not signs_up(Client(REMOTE_ADDR=TABLET), f"/accounts/signup/?next={link}")
