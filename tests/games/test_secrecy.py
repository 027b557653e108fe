"""A live secret reaches nobody but its owner."""

import logging
import re

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from games.rules import Options, Variant
from games.services import moves
from games.services.pad import write_on_pad
from lobby.challenges.services import make_challenge
from tests.factories import UserFactory
from tests.games_played import new_game, play
from tests.smtp import deliver, html_of, text_of

# A word cannot turn up by chance, as four digits can in a token or a date.
SECRET = "lynx"
LEAK = re.compile(r"\bl\W*y\W*n\W*x\b|private-note", re.IGNORECASE)
HTMX = {"HX-Request": "true"}


@pytest.fixture
def game(ann, ben):
    now = timezone.now()
    game = new_game(ann, ben, secrets=(SECRET, "bear"), variant=Variant.WORDS, now=now)
    write_on_pad(game_id=game.pk, player=ann, marks={}, notes="private-note", now=now)
    return play(game, "fish", "cake", "team", now=now)


@pytest.fixture
def challenge(ann, ben):
    return make_challenge(
        challenger=ann,
        invitee=ben,
        options=Options(variant=Variant.WORDS),
        secret=SECRET,
        now=timezone.now(),
    )


def text(response):
    return re.sub(r"<[^>]*>", "", response.text) + response.text + str(response.headers)


def everything_for(client, game, challenge):
    page = game.get_absolute_url()
    urls = [
        "/",
        "/record/",
        "/players/ann/",
        page,
        challenge.get_absolute_url(),
        f"/challenge/?rematch={game.pk}",
    ]
    responses = [client.get(url, headers=headers) for url in urls for headers in (None, HTMX)]
    for form in ("secret", "guess", "count", "pad", "abort", "extra_day", "other"):
        responses += [
            client.post(page, {"form": form, "turn": 2}, headers=headers)
            for headers in (None, HTMX)
        ]
    return "".join(map(text, responses))


def test_the_owner_does_see_it(client, ann, game, challenge):
    client.force_login(ann)

    assert LEAK.search(text(client.get(game.get_absolute_url())))
    assert LEAK.search(text(client.get(challenge.get_absolute_url())))


@pytest.mark.parametrize("viewer", ["ben", "olga", "superuser", None])
def test_no_page_or_fragment_shows_it_to_anyone_else(client, request, game, challenge, viewer):
    if viewer == "superuser":
        client.force_login(UserFactory(is_staff=True, is_superuser=True))
    elif viewer:
        client.force_login(request.getfixturevalue(viewer))

    assert not LEAK.search(everything_for(client, game, challenge))


def test_no_admin_screen_shows_it_even_after_it_is_cracked(client, ann, ben, game, challenge):
    now = timezone.now()
    play(
        new_game(ben, ann, secrets=("bear", SECRET), variant=Variant.WORDS, now=now),
        SECRET,
        now=now,
    )
    client.force_login(UserFactory(is_staff=True, is_superuser=True))
    urls = []
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls.append(reverse(f"{name}_changelist"))
        urls += [reverse(f"{name}_change", args=[row.pk]) for row in model._default_manager.all()]

    responses = [client.get(url, follow=True) for url in urls]

    assert f"/admin/games/game/{game.pk}/change/" in urls
    assert {response.status_code for response in responses} == {200}
    assert not LEAK.search("".join(map(text, responses)))


def test_the_admin_cannot_be_used_to_test_a_guess_or_edit_a_game(client, game):
    client.force_login(UserFactory(is_staff=True, is_superuser=True))

    assert client.get(f"/admin/games/game/?side__secret={SECRET}").status_code == 400
    assert client.post(f"/admin/games/game/{game.pk}/change/").status_code == 403
    assert game.pk in client.get("/admin/games/game/?q=ben").text


def test_no_mail_holds_it(game, challenge, smtp):
    deliver(game.sides[1].remind_at)

    assert len(smtp.messages) == 2
    assert not LEAK.search("".join(text_of(mail) + html_of(mail) for mail in smtp.messages))


def test_no_log_holds_it_when_locking_it_crashes(client, ann, ben, caplog, monkeypatch):
    game = new_game(ann, ben, secrets=("", ""), variant=Variant.WORDS, now=timezone.now())
    monkeypatch.setattr(moves, "carry_on", None)
    client.raise_request_exception = False
    client.force_login(ann)
    logging.getLogger("django.request").addHandler(caplog.handler)

    response = client.post(game.get_absolute_url(), {"form": "secret", "secret": SECRET})

    logging.getLogger("django.request").removeHandler(caplog.handler)
    assert response.status_code == 500
    assert "TypeError" in caplog.text
    assert not LEAK.search(caplog.text + response.text)


def test_it_is_shown_once_the_result_is_final(client, ann, ben, game):
    moves.resign(game_id=game.pk, player=ann, now=timezone.now())
    client.force_login(ben)

    page = text(client.get(game.get_absolute_url()))

    assert SECRET in page
    assert "private-note" not in page
