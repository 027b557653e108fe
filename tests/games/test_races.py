"""Real requests to a live server, at the same instant. CI runs these on both databases."""

from contextlib import closing, suppress
from datetime import timedelta
from functools import partial
from http.client import HTTPConnection
from threading import Barrier, BrokenBarrierError
from urllib.parse import urlencode, urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from core.errors import Stale
from games.models import Game
from games.rules import Options
from games.services import endings, moves
from lobby.challenges.services import make_challenge
from tests.games_played import MONDAY, fresh, guess, new_game, play, sweep
from tests.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)
CSRF = "a" * 32


@pytest.fixture
def post(served_at, transactional_db):
    """`post(user, path, **fields)` prepares a request. Calling that sends it, for its status."""

    def prepare(user, path, **fields):
        client = Client()
        client.force_login(user)
        headers = {
            "Cookie": f"sessionid={client.cookies['sessionid'].value}; csrftoken={CSRF}",
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": CSRF,
            "HX-Request": "true",
        }

        def send():
            with closing(HTTPConnection(urlsplit(served_at).netloc, timeout=30)) as server:
                server.request("POST", path, urlencode(fields), headers)
                return server.getresponse().status

        return send

    return prepare


@pytest.fixture
def game(ann, ben):
    return new_game(ann, ben, now=timezone.now())


def test_a_double_submit_and_other_tabs_make_one_turn(post, game, ann):
    texts = ["1234", "1234", "1234", "5678", "2345", "3456"]

    statuses = at_once(
        *(post(ann, game.get_absolute_url(), form="guess", guess=text, turn=1) for text in texts)
    )

    assert sorted(statuses) == [200, 409, 409, 409, 409, 409]
    assert len(fresh(game).turns) == 1


def test_stale_and_out_of_turn_moves_racing_a_real_one_change_nothing(post, game, ann, ben):
    play(game, "1234", "5678", now=timezone.now())
    url = game.get_absolute_url()

    statuses = at_once(
        post(ann, url, form="guess", guess="2345", turn=1),
        post(ann, url, form="guess", guess="3456", turn=2),
        post(ann, url, form="guess", guess="4567", turn=3),
        post(ben, url, form="guess", guess="6789", turn=1),
    )

    assert statuses == [409, 200, 409, 409]
    assert [turn.guess for turn in fresh(game).turns] == ["1234", "5678", "3456"]


def test_a_winning_move_and_two_resignations_give_one_result(post, ann, ben):
    game = new_game(ann, ben, instant_win=True, now=timezone.now())
    url = game.get_absolute_url()

    statuses = at_once(
        post(ann, url, form="guess", guess="9053", turn=1),
        post(ann, url, form="resign"),
        post(ben, url, form="resign"),
    )

    assert sorted(statuses) == [200, 409, 409]
    assert game.results.count() == 1
    assert len(fresh(game).turns) == (statuses[0] == 200)


def test_two_people_accepting_one_link_make_one_game(post, ann, ben, olga):
    challenge = make_challenge(challenger=ann, options=Options(), secret="4271", now=timezone.now())

    statuses = at_once(
        *(post(friend, challenge.get_absolute_url(), pick="") for friend in (ben, olga))
    )

    assert sorted(statuses) == [200, 302]
    assert Game.objects.count() == 1


def test_a_move_racing_the_sweep_has_the_outcome_that_its_time_deserves(ann, ben):
    in_time, late = (play(new_game(ann, ben), "1234") for _ in range(2))
    due = MONDAY + timedelta(days=3)
    second = timedelta(seconds=1)

    _, refusal, _ = at_once(
        lambda: guess(in_time, ben, "5678", due - second),
        lambda: guess(late, ben, "5678", due),
        lambda: sweep(due + second),
    )

    assert isinstance(refusal, Stale)
    assert (len(fresh(in_time).turns), in_time.results.count()) == (2, 0)
    assert (len(fresh(late).turns), late.results.count()) == (1, 1)


@pytest.mark.postgres
@pytest.mark.parametrize(("locking", "let_through"), [(True, 1), (False, 2)])
def test_it_is_the_lock_that_lets_only_one_of_two_resignations_through(
    game, ann, ben, monkeypatch, locking, let_through
):
    both_have_checked = Barrier(2)
    conclude = endings.conclude
    outcomes = []

    def conclude_together(game, outcome, now):
        outcomes.append(outcome)
        with suppress(BrokenBarrierError):
            both_have_checked.wait(0.5 if locking else 10)
        conclude(game, outcome, now)

    monkeypatch.setattr(endings, "conclude", conclude_together)
    if not locking:
        monkeypatch.setattr(type(connection.features), "has_select_for_update", False)

    at_once(
        *(
            partial(moves.resign, game_id=game.pk, player=player, now=timezone.now())
            for player in (ann, ben)
        )
    )

    assert len(outcomes) == let_through
