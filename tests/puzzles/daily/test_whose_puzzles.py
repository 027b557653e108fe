"""A visitor's puzzles reach their own account, and nobody else's."""

import io
from datetime import date
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.erasure import erase
from accounts.models import User
from core.errors import Stale
from core.limits import DAY
from puzzles.daily import services
from puzzles.daily.players import cookie_name, games_of
from puzzles.models import DailyGame
from schools.cards.services import code_of
from schools.classes.merging import merge
from schools.records.export import everything_in
from tests.factories import PASSWORD
from tests.forms import browser
from tests.puzzles.daily.helpers import TODAY, TOMORROW, YESTERDAY, figures, guess
from tests.schools.factories import make_class, make_school, sign_in_by_card

ASKED = "without signing in. Was it you?"
CLEO = {"username": "cleo", "email": "cleo@example.org", "old_enough": "on"}


@pytest.fixture
def tablet(clock):
    """A visitor has cracked yesterday's on it in one guess, and today's in two."""
    client = Client()
    clock.shift(-DAY)
    guess(client, YESTERDAY)
    clock.shift(DAY)
    guess(client, "1234", TODAY)
    return client


@pytest.fixture
def pupils(olga):
    school = make_school(olga, time_zone="Pacific/Auckland")
    return list(make_class(school, "4B", ["Amara Okoye", "Amara Okoy"]).pupils.order_by("pk"))


def sign_up(client, **more):
    fields = CLEO | {"password1": PASSWORD} | more
    assert client.post("/accounts/signup/", fields).status_code == 302


def sign_in(client, user):
    client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})


def test_signing_up_keeps_the_streak_and_leaves_nothing_for_the_next_visitor(tablet):
    token = tablet.cookies[cookie_name()].value
    sign_up(tablet)
    assert games_of(User.objects.get(username="cleo")).count() == 2
    assert (figures(tablet).streak, figures(tablet).spread[3]) == (2, 2)
    tablet.post("/accounts/logout/")
    assert figures(tablet).played == 0
    guess(tablet, "1234")
    assert tablet.cookies[cookie_name()].value != token


def test_the_next_person_is_told_at_sign_up_and_can_leave_them_be(tablet):
    assertNotContains(Client().get("/accounts/signup/"), "not_my_puzzles")
    assertContains(tablet.get("/accounts/signup/"), "the 2 puzzles that this browser remembers")
    sign_up(tablet, not_my_puzzles="on")
    assertNotContains(tablet.get("/daily/"), ASKED)
    assert figures(tablet).played == 0
    tablet.post("/accounts/logout/")
    assert figures(tablet).streak == 2


def test_signing_up_with_google_keeps_a_game_in_progress(provider, client, db):
    guess(client, "1234")
    provider.add("4271", email=CLEO["email"], email_verified=True)
    onward = client.get(provider.visit(client, "google", {"sub": "4271"})).url
    client.post(onward, CLEO)
    assert games_of(User.objects.get(username="cleo")).get().guesses == ["1234"]


def test_signing_in_asks_first_and_the_accounts_own_game_of_a_date_stands(tablet, ann):
    guess(browser(ann), "1234", "5678", "9012", "3456", TODAY)
    sign_in(tablet, ann)
    assertContains(tablet.get("/daily/"), ASKED)
    assert figures(tablet).played == 1
    page = tablet.post("/daily/carry-over/", {"mine": "1"}, follow=True)
    assertNotContains(page, ASKED)
    assert [game.cracked_in for game in games_of(ann)] == [1, 5]
    assert (figures(tablet).streak, DailyGame.objects.count()) == (2, 2)


def test_puzzles_that_are_declined_stay_the_visitors(tablet, ann):
    sign_in(tablet, ann)
    assertNotContains(tablet.post("/daily/carry-over/", follow=True), ASKED)
    tablet.post("/accounts/logout/")
    assert (games_of(ann).count(), figures(tablet).streak) == (0, 2)


def test_a_pupil_is_neither_given_nor_offered_them_and_the_next_to_sign_up_is_asked(tablet, pupils):
    tablet.post("/card/", {"code": code_of(pupils[0]), "confirm": ""})
    assertNotContains(tablet.get("/daily/"), ASKED)
    assert figures(tablet).played == 0
    assert tablet.post("/daily/carry-over/", {"mine": "1"}).status_code == 403
    tablet.post("/card/switch/")
    sign_up(tablet)
    assertContains(tablet.get("/daily/"), ASKED)
    assert not DailyGame.objects.exclude(user=None).exists()


def test_a_visitor_can_wipe_a_shared_device_and_nobody_elses(tablet):
    guess(Client(), TODAY)
    tablet.post("/daily/forget/")
    assert (figures(tablet).played, DailyGame.objects.count()) == (0, 1)


def test_a_pupil_plays_in_the_schools_zone_and_has_nothing_to_share(clock, pupils):
    page = guess(sign_in_by_card(pupils[0]), TOMORROW)
    assert (page.context["day"], page.context["cracked_in"]) == (date(2027, 6, 11), 1)
    for outward in "Share", "Copy", "Sign up", "Cracked in 1 guess":
        assertNotContains(page, outward)


def test_a_pupils_puzzles_follow_a_merge_and_are_in_the_schools_export(clock, pupils, olga):
    kept, other = pupils
    clock.shift(-DAY)
    guess(browser(other.user), TODAY)
    clock.shift(DAY)
    guess(browser(other.user), TOMORROW)
    guess(browser(kept.user), "1234", TOMORROW)
    merge(kept=kept, other=other, details_of=kept, by=olga, now=timezone.now())
    assert [game.cracked_in for game in games_of(kept.user)] == [1, 2]

    sheet = ZipFile(io.BytesIO(everything_in(kept.school))).read("daily-puzzles.csv").decode()
    name = f"Amara Okoye ({kept.user.username})"
    assert sheet.splitlines()[1:] == [f"2027-06-10,{name},1,yes", f"2027-06-11,{name},2,yes"]


@pytest.mark.parametrize("keeps_the_streaks_card", [True, False])
def test_a_merge_keeps_a_streak_whichever_card_is_kept(clock, pupils, olga, keeps_the_streaks_card):
    at_home, at_school = pupils
    clock.shift(-DAY)
    guess(browser(at_school.user), "1234")
    guess(browser(at_home.user), TODAY)
    clock.shift(DAY)
    guess(browser(at_home.user), TOMORROW)
    kept, other = pupils if keeps_the_streaks_card else reversed(pupils)
    merge(kept=kept, other=other, details_of=kept, by=olga, now=timezone.now())
    assert figures(browser(kept.user)).streak == 2


def test_a_guess_on_its_way_during_erasure_leaves_nothing(clock, ann):
    now = timezone.now()
    erase(user=User.objects.get(pk=ann.pk), now=now)
    with pytest.raises(Stale):
        services.make_guess(player=ann, zone=ann.zone, step="first", text="1234", now=now)
