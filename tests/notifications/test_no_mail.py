"""A site with no EMAIL_URL promises no mail, and says what to do instead."""

import re
from datetime import timedelta

import pytest
from django.core import checks
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import Game
from games.rules import Fate, Options
from games.services import deadlines, moves
from lobby.challenges.services import accept, make_challenge
from notifications.models import Mode, OutgoingMail, Preference
from tests.factories import PASSWORD, UserFactory
from tests.games_played import new_game, play
from tests.schools.factories import make_school
from tests.smtp import deliver

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_mail")]

NOTICE = "This site sends no email"
PROMISE = re.compile(
    r"we (email|tell|send|will send|(have )?sent)|should we email|emails will go|get an email"
    r"|on its way|check your email|junk folder|they are sent",
    re.IGNORECASE,
)


def assert_truthful(response):
    assert NOTICE in response.text
    assert not PROMISE.search(response.text)


def challenge_from(challenger, **terms):
    terms = {"options": Options(), "secret": "4271", "now": timezone.now()} | terms
    return make_challenge(challenger=challenger, **terms)


@pytest.mark.parametrize("path", ["/", "/accounts/signup/", "/accounts/password/reset/"])
def test_a_visitor_is_told_only_where_it_is_true(client, settings, path):
    assert_truthful(client.get(path))
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    page = client.get(path).text
    assert NOTICE not in page
    assert PROMISE.search(page)


def test_a_new_player_is_sent_to_no_inbox(client, capsys):
    fields = {"username": "zoe", "email": "z@example.org", "password1": PASSWORD, "old_enough": 1}
    assert_truthful(client.post(reverse("account_signup"), fields, follow=True))
    for path in ["/challenge/", "/settings/", reverse("account_email")]:
        assert_truthful(client.get(path))
    assert_truthful(client.post(reverse("accounts:resend_link"), follow=True))
    change = {"email": "zoe@example.org", "password": PASSWORD}
    assert_truthful(client.post(reverse("account_email"), change, follow=True))

    deliver()
    link = re.findall(r"/accounts/confirm-email/\S+", capsys.readouterr().out)[-1]
    assert "the right address" in client.get(link).text
    assert not PROMISE.search(client.post(link, follow=True).text)
    assert User.objects.get().email_verified


def test_a_reset_link_is_with_whoever_runs_the_site(ann, client, capsys):
    done = client.post(reverse("account_reset_password"), {"email": ann.email}, follow=True)
    assert_truthful(done)
    deliver()
    assert "/accounts/password/reset/key/" in capsys.readouterr().out
    assert "only printed on the console" in OutgoingMail.objects.get().detail


def test_saving_settings_keeps_the_choice_of_mail_that_is_not_shown(ann, client):
    Preference.objects.create(user=ann, mode=Mode.DIGEST)
    client.force_login(ann)
    client.post("/settings/", {"time_zone": "Asia/Tokyo"})
    ann.refresh_from_db()
    assert (ann.time_zone, Preference.objects.get().mode) == ("Asia/Tokyo", Mode.DIGEST)


def test_both_sides_are_told_before_and_during_a_game(ann, ben, client):
    challenge = challenge_from(ann, email=ben.email)
    client.force_login(ann)
    assert "send them this link yourself" in client.get(challenge.get_absolute_url()).text
    client.force_login(ben)
    assert_truthful(client.get(challenge.get_absolute_url()))
    game = accept(token=challenge.token, player=ben, secret="5678", now=timezone.now())
    for player in (ann, ben):
        client.force_login(player)
        board = client.get(game.get_absolute_url()).text
        assert NOTICE in re.search(r'id="status".*?</section>', board, re.DOTALL)[0]


def test_in_mid_game_it_is_said_to_the_side_that_waits(ann, ben, client):
    now = timezone.now()
    game = play(new_game(ann, ben, now=now), "1234", "5678", now=now)
    for player, is_told in ((ann, False), (ben, True)):
        client.force_login(player)
        board = client.get(game.get_absolute_url()).text
        assert (NOTICE in re.search(r'id="status".*?</section>', board, re.DOTALL)[0]) == is_told


def accepted_days_later(challenger, player, **terms):
    challenge = challenge_from(challenger, now=timezone.now() - timedelta(days=10), **terms)
    return accept(token=challenge.token, player=player, secret="5678", now=timezone.now())


def guess(game, player):
    moves.make_guess(game_id=game.pk, player=player, text="1234", number=1, now=timezone.now())


def fate_after_the_deadline(game, player):
    deadlines.sweep(timezone.now() + timedelta(days=4))
    game.refresh_from_db()
    return game.result.outcome.fate_of(game.side_of(player).place)


@pytest.mark.parametrize("terms", [{}, {"game_count": 3}, {"options": Options(by_hand=True)}])
def test_a_challenger_who_never_came_back_does_not_lose_on_time(ann, ben, client, terms):
    game = accepted_days_later(ann, ben, first_move="you", **terms)
    guess(game, ben)
    assert fate_after_the_deadline(game, ann) == Fate.NO_RESULT
    assert Game.objects.count() == 1
    for player in (ann, ben):
        client.force_login(player)
        assert "The challenger never came to play" in client.get(game.get_absolute_url()).text
        assert client.get(reverse("games:review", args=[game.pk]), follow=True).status_code == 200


def test_a_challenger_who_has_played_loses_on_time(ann, ben):
    game = accepted_days_later(ann, ben, first_move="me")
    guess(game, ann)
    guess(game, ben)
    assert fate_after_the_deadline(game, ann) == Fate.LOST


def test_the_player_who_accepted_loses_on_time(ann, ben):
    game = accepted_days_later(ann, ben, first_move="me")
    guess(game, ann)
    assert fate_after_the_deadline(game, ben) == Fate.LOST


def test_a_challenger_who_was_mailed_loses_on_time(ann, ben, smtp):
    game = accepted_days_later(ann, ben, first_move="you")
    guess(game, ben)
    assert fate_after_the_deadline(game, ann) == Fate.LOST


def test_a_teacher_gets_a_link_to_pass_on(ann, client):
    school = make_school(ann, "St Mary's", "UTC")
    client.force_login(ann)
    invite = reverse("schools:invite", args=[school.pk])
    page = client.post(invite, {"email": "old-tab@example.org"}, follow=True)
    assert_truthful(page)
    assert "Copy the link" in page.text
    assert not OutgoingMail.objects.exists()


def test_an_administrator_is_told_to_pass_on_a_new_accounts_link(client):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    add = reverse("admin:accounts_user_add")
    assert_truthful(client.get(add))
    assert_truthful(client.post(add, {"username": "zoe", "email": "z@example.org"}, follow=True))


@pytest.mark.parametrize(
    ("site", "backend", "expected"),
    [
        ("https://example.org", "notifications.console", ["notifications.E001"]),
        ("https://example.org", "django.core.mail.backends.smtp", []),
        ("http://192.168.1.20:8000", "notifications.console", []),
    ],
)
def test_only_an_https_site_with_no_mail_fails_the_deployment_check(
    settings, monkeypatch, site, backend, expected
):
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE", raising=False)  # The browser tests set it.
    settings.SITE_URL, settings.EMAIL_BACKEND = site, f"{backend}.EmailBackend"
    found = checks.run_checks(include_deployment_checks=True)
    assert [problem.id for problem in found if problem.is_serious()] == expected
    assert checks.run_checks() == []
