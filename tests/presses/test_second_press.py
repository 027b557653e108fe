"""A second press of any form leads where the first did, and makes nothing more."""

import re
from copy import deepcopy
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory
from django.utils import timezone

from accounts.models import User
from disputes.models import Case
from games.models import Game
from leagues.matches.finding import live_game
from leagues.models import League, Message, Team, TeamInvitation
from lobby.models import Challenge
from presses import ledger
from presses.fingerprints import fingerprint_of
from presses.models import Press
from schools.models import Invitation, LeagueInvitation, School
from tests import seasons
from tests.factories import PASSWORD
from tests.forms import browser, form_on
from tests.games_played import new_game
from tests.matches_played import new_match, new_team
from tests.races import at_once
from tests.schools.factories import make_school
from tests.test_access_policies import our_views

SIGN_UP = {"username": "zoe", "email": "zoe@example.org", "password1": PASSWORD, "old_enough": "on"}


def team_page(ann, ben, olga):
    return new_team("Owls", ann).get_absolute_url()


def cases_page(ann, ben, olga):
    return f"/game/{new_game(ann, ben, now=timezone.now()).pk}/cases/"


def teachers_page(ann, ben, olga):
    return f"/schools/{make_school(ann).pk}/teachers/"


def league_schools_page(ann, ben, olga):
    return f"/leagues/{seasons.school_draft(make_school(ann), ann).pk}/organise/schools/"


def next_season_page(ann, ben, olga):
    return f"/leagues/{seasons.club(ann, 2).pk}/next-season/"


def huddle_page(ann, ben, olga):
    match = new_match(new_team("Owls", ann, olga), new_team("Foxes", ben), now=timezone.now())
    return live_game(match).get_absolute_url()


CREATING = {
    "challenge": ("/challenge/", "secret", {}, Challenge),
    "team": ("/teams/", "name", {"name": "Owls"}, Team),
    "team invitation": (team_page, "username", {"username": "ben"}, TeamInvitation),
    "report": (cases_page, "note", {"preset": "outside_help"}, Case),
    "school": ("/schools/new/", "name", {"name": "Oak"}, School),
    "teacher's link": (teachers_page, "email", {}, Invitation),
    "league": ("/leagues/new/", "name", {"name": "Cup"}, League),
    "school's link": (league_schools_page, "names", {"names": "Elm, a@elm.uk"}, LeagueInvitation),
    "next season": (next_season_page, "name", {}, League),
    "practice": ("/practice/", "level", {}, Game),
    "huddle message": (huddle_page, "message", {"message": "Try 1234"}, Message),
}


@pytest.mark.parametrize(("page", "having", "typed", "model"), CREATING.values(), ids=CREATING)
def test_two_presses_make_one_thing(ann, ben, olga, page, having, typed, model):
    client = browser(ann)
    path, fields = form_on(client, page(ann, ben, olga) if callable(page) else page, having)
    before = model.objects.count()
    first, second = (client.post(path, fields | typed) for _ in range(2))
    assert (first.status_code, second.status_code, second.url) == (302, 302, first.url)
    assert model.objects.count() == before + 1
    shown = client.get(second.url, follow=True).text
    assert "did it only once" in shown
    assert 'role="alert">' not in shown


def test_presses_at_the_same_instant_make_one_challenge(transactional_db, ann):
    client = browser(ann)
    path, fields = form_on(client, "/challenge/", "secret")
    twins = [browser() for _ in range(4)]
    for twin in twins:
        twin.cookies = deepcopy(client.cookies)
    answers = at_once(*(partial(twin.post, path, fields) for twin in twins))
    assert {answer.url for answer in answers} == {Challenge.objects.get().get_absolute_url()}


def test_a_fresh_form_or_a_changed_one_is_a_new_press(ann):
    client = browser(ann)
    path, fields = form_on(client, "/challenge/", "secret")
    client.post(path, fields)
    client.post(path, fields | {"game_count": 3})
    client.post(*form_on(client, "/challenge/", "secret"))
    assert sorted(Challenge.objects.values_list("game_count", flat=True)) == [1, 1, 3]


def test_after_undoing_it_the_same_form_does_it_again(ann):
    client = browser(ann)
    form = form_on(client, "/challenge/", "secret")
    link = client.post(*form).url
    client.post(*form_on(client, link, "cancel"))

    again = {client.post(*form).url for _ in range(2)}
    assert again == {Challenge.objects.open(timezone.now()).get().get_absolute_url()}


def test_someone_elses_press_in_between_changes_nothing(ann, ben):
    client, other = browser(ann), browser(ben)
    form = form_on(client, "/challenge/", "secret")
    link = client.post(*form).url
    other.post(*form_on(other, "/challenge/", "secret"))
    assert client.post(*form).url == link


def test_back_from_a_practice_game_draws_a_fresh_form(ann):
    assert "no-store" in browser(ann).get("/practice/")["Cache-Control"]


def test_another_file_is_a_new_press():
    def fingerprint(content):
        fields = {"csrfmiddlewaretoken": "x", "file": SimpleUploadedFile("4a.csv", content)}
        request = RequestFactory().post("/", fields)
        return fingerprint_of(request), request.FILES["file"].read()

    assert fingerprint(b"Ava") == fingerprint(b"Ava")
    assert fingerprint(b"Ava")[0] != fingerprint(b"Eva")[0]
    assert fingerprint(b"Ava")[1] == b"Ava"


def test_a_form_that_was_refused_can_be_sent_again(ann, ben):
    taken, client = new_team("Owls", ben), browser(ann)
    path, fields = form_on(client, "/teams/", "name")
    assert "already a team called" in client.post(path, fields | {"name": "Owls"}).text
    taken.delete()
    assert client.post(path, fields | {"name": "Owls"}).url == Team.objects.get().get_absolute_url()


def test_a_refusal_on_the_next_page_is_given_each_time(ann, ben):
    team, client = new_team("Owls", ben), browser(ann)
    _path, fields = form_on(client, "/teams/", "name")
    for _ in range(2):
        page = client.post(f"/teams/{team.pk}/join/", fields, follow=True).text
        assert "That invitation is no longer open." in page


def test_a_message_sent_twice_by_htmx_is_posted_once_and_gets_the_board(ann, ben, olga):
    client = browser(ann)
    path, fields = form_on(client, huddle_page(ann, ben, olga), "message")
    for _ in range(2):
        board = client.post(
            path, fields | {"message": "Try 1234"}, headers={"HX-Request": "true"}, follow=True
        )
        assert board.text.count("Try 1234") == 1
        assert "<html" not in board.text


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_signing_up_twice_makes_one_account_and_signs_in(db, first_answer_arrived):
    client = browser()
    path, fields = form_on(client, "/accounts/signup/", "username")
    cookies = deepcopy(client.cookies)
    first = client.post(path, fields | SIGN_UP)
    if not first_answer_arrived:
        client.cookies = cookies
    assert client.post(path, fields | SIGN_UP).url == first.url
    assert client.get("/").context["user"] == User.objects.get()


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_changing_a_password_twice_leaves_its_owner_signed_in(ann, first_answer_arrived):
    client, new = browser(ann), "a quite new phrase"
    path, fields = form_on(client, "/accounts/password/change/", "oldpassword")
    fields |= {"oldpassword": PASSWORD, "password1": new, "password2": new}
    cookies = deepcopy(client.cookies)
    client.post(path, fields)
    if not first_answer_arrived:
        client.cookies = cookies
    assert client.post(path, fields).url == "/settings/"
    assert client.get("/").context["user"] == ann


def test_nobody_else_is_told_where_a_press_led(ann, ben):
    client = browser(ann)
    form = form_on(client, "/challenge/", "secret")
    link = client.post(*form).url
    del client.cookies[settings.SESSION_COOKIE_NAME]
    assert client.post(*form).url == "/accounts/login/?next=/challenge/"
    client.force_login(ben)
    assert client.post(*form).url != link


def test_a_second_press_does_not_undo_signing_out(ann):
    client = browser()
    path, fields = form_on(client, "/accounts/login/", "login")
    fields |= {"login": "ann", "password": PASSWORD}
    cookies = deepcopy(client.cookies)
    client.post(path, fields)
    client.post(*form_on(client, "/", "logout"))
    assert client.post(path, fields).status_code == 403
    client.cookies = cookies
    client.post(path, fields)
    assert not client.get("/").context["user"].is_authenticated


def test_nothing_typed_is_kept_and_a_press_is_soon_forgotten(ann):
    client = browser(ann)
    path, fields = form_on(client, "/challenge/", "secret")
    link = client.post(path, fields | {"secret": "4271"}).url
    assert list(Press.objects.values_list("led_to", "session")) == [(link, "")]
    ledger.prune(timezone.now() + timedelta(minutes=9))
    assert Press.objects.count() == 1
    ledger.prune(timezone.now() + timedelta(minutes=11))
    assert Press.objects.count() == 0


def test_a_press_whose_process_died_is_waited_for_and_then_taken_over(ann, monkeypatch):
    monkeypatch.setattr(ledger, "WAIT_SECONDS", 0)
    client = browser(ann)
    path, fields = form_on(client, "/challenge/", "secret")
    client.post(path, fields)
    Challenge.objects.all().delete()
    Press.objects.update(led_to="")
    assert "We are still working on that" in client.post(path, fields).text
    Press.objects.update(made_at=timezone.now() - timedelta(seconds=61))
    assert client.post(path, fields).url == Challenge.objects.get().get_absolute_url()


def test_only_these_views_go_unguarded():
    """Add one only if running it twice makes nothing twice."""
    unguarded = {route for route, view in our_views() if hasattr(view, "is_repeatable")}
    assert unguarded == {
        "/homework/<int:homework_id>/next/",
        "/homework/puzzles/<int:piece_id>/",
        "/game/<slug:game_id>/",
        "/game/<slug:game_id>/hint/",
        "/try/",
        "/daily/",
        "/check/",
        "/play/<slug:token>/go-on/",
        "/schools/<int:school_id>/import/",
        "/schools/<int:school_id>/lessons/<int:lesson_id>/",
        "/lesson/",
        "/lesson/race/",
        "/card/",
        "/card/scan/<int:pupil_id>/<slug:key>/",
    }


def test_every_form_carries_the_token_that_names_its_drawing():
    unnamed = {
        template.name
        for template in Path(settings.BASE_DIR, "templates").rglob("*.html")
        for form in re.findall(r"<form\b.*?</form>", template.read_text(), re.DOTALL)
        if re.search(r'method="post"|hx-post', form) and "{% csrf_token %}" not in form
    }
    assert unnamed == {
        "unsubscribe.html",  # Mail providers post it, and it makes nothing.
        "disk_full.html",  # It sends another form's fields again, with that form's token.
    }
