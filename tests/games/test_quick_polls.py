from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.sessions import sign_out_everywhere
from games.quick_polls import TRUSTED_SECONDS
from tests.games_played import guess, new_game


def poll(client, game, version=1):
    path = f"/game/{game.pk}/poll/"
    return client.get(path, {"version": version}, headers={"HX-Request": "true"})


def is_sent_to_sign_in(response):
    return response.get("HX-Redirect", "").startswith("/accounts/login/")


@pytest.fixture
def game(ann, ben, client, time_machine):
    """A game that Ann's browser has just polled."""
    time_machine.move_to(timezone.now(), tick=False)
    client.force_login(ann)
    game = new_game(ann, ben, now=timezone.now())
    assert poll(client, game).status_code == 204
    return game


def test_the_next_unchanged_poll_takes_one_query(client, game, django_assert_num_queries):
    with django_assert_num_queries(1):
        response = poll(client, game)

    assert (response.status_code, response["Cache-Control"]) == (204, "no-store")


def test_a_move_is_noticed_at_once(client, game, ann):
    guess(game, ann, "1234", timezone.now())

    assert "Waiting for ben" in poll(client, game).text


def test_being_signed_out_is_noticed_at_once(client, game, ann):
    sign_out_everywhere([ann])

    assert is_sent_to_sign_in(poll(client, game))


def test_a_changed_password_is_noticed_however_often_the_page_polls(
    client, game, ann, time_machine
):
    ann.set_password("another long password")
    ann.save()
    time_machine.shift(timedelta(seconds=TRUSTED_SECONDS - 1))
    poll(client, game)
    time_machine.shift(timedelta(seconds=2))

    assert is_sent_to_sign_in(poll(client, game))


def test_no_news_reaches_a_browser_after_the_password_has_changed(client, game, ann):
    ann.set_password("another long password")
    ann.save()
    guess(game, ann, "1234", timezone.now())

    response = poll(client, game)

    assert is_sent_to_sign_in(response)
    assert response.content == b""


def test_trust_is_for_one_browser_and_one_game(client, game, ben, olga):
    outsider = Client()
    outsider.force_login(olga)

    assert is_sent_to_sign_in(poll(Client(), game))
    assert poll(outsider, game)["HX-Refresh"] == "true"
    assert poll(client, new_game(ben, olga, now=timezone.now()))["HX-Refresh"] == "true"


@pytest.mark.filterwarnings("error::django.core.cache.CacheKeyWarning")
@pytest.mark.parametrize("cookie", ["", "x" * 3000, "two words", "é"])
def test_a_damaged_cookie_leads_to_signing_in(client, game, settings, cookie):
    client.cookies[settings.SESSION_COOKIE_NAME] = cookie

    assert is_sent_to_sign_in(poll(client, game))
