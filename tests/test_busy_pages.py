"""How many queries the busiest requests make. Each begins with the session and the user."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.services import moves
from tests.games_played import new_game, play

HTMX = {"HX-Request": "true"}


@pytest.fixture
def board(client, ann, ben):
    """The address of a game in which it is Ann's turn. She has others, live and finished."""
    now = timezone.now()
    for _ in range(3):
        moves.resign(game_id=new_game(ann, ben, now=now).pk, player=ben, now=now)
        game = play(new_game(ann, ben, now=now), "1234", "5678", now=now)
    client.force_login(ann)
    client.get("/")  # A sign-in's first page notes that it is in use.
    return game.get_absolute_url()


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_the_turn_page(client, board, headers, django_assert_num_queries):
    # The stamp; the game, its members, their accounts, its sides and turns; her other turns.
    with django_assert_num_queries(2 + 7):
        assert "5678" in client.get(board, headers=headers).text


def test_the_home_page(client, board, django_assert_num_queries):
    # The stamp, live games, finished games and their count, challenges, and any notices.
    with django_assert_num_queries(2 + 6):
        assert "<title>(3) My games" in client.get("/").text


def test_a_guess(client, board, django_assert_num_queries):
    # The turn page's, a savepoint and its release, the last sweep and the opponent's away days.
    # Then five writes: the turn, two sides, the announcement and the mail.
    with django_assert_num_queries(2 + 7 + 2 + 2 + 5):
        response = client.post(board, {"form": "guess", "turn": 2, "guess": "2345"}, headers=HTMX)

    assert "Waiting for ben" in response.text


def test_a_move_and_a_part_of_a_page_do_not_look_up_roles(client, board):
    def looks_up_roles(send, *args, **kwargs):
        with CaptureQueriesContext(connection) as queries:
            send(*args, **kwargs)
            return any("AS teacher" in query["sql"] for query in queries)

    assert looks_up_roles(client.get, board)
    assert not looks_up_roles(client.get, board, headers=HTMX)
    assert not looks_up_roles(client.get, "/live/", headers={"Accept": "text/event-stream"})
    assert not looks_up_roles(client.post, board, {"form": "guess", "turn": 2, "guess": "2345"})
