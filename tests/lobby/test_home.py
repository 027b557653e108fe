from datetime import timedelta

from django.utils import timezone

from games.services import moves
from tests.games_played import guess, new_game
from tests.live import OpenPage

HTMX = {"HX-Request": "true"}


def test_my_turn_comes_first_and_most_urgent_first_with_a_count_in_the_title(
    client, ann, ben, olga
):
    now = timezone.now()
    relaxed = new_game(ann, ben, now=now, turn_days=None)
    waiting = new_game(ben, ann, now=now)
    urgent = new_game(ann, olga, now=now, turn_days=1)
    client.force_login(ann)

    page = client.get("/").text

    assert page.index(urgent.pk) < page.index(relaxed.pk) < page.index(waiting.pk)
    assert "<title>(2) My games" in page


def test_finished_games_are_paged_newest_first(client, ann, ben):
    games = []
    for minute in range(11):
        now = timezone.now() + timedelta(minutes=minute)
        games.append(moves.resign(game_id=new_game(ann, ben, now=now).pk, player=ben, now=now))
    client.force_login(ann)

    assert [entry.game_id for entry in client.get("/?page=2").context["finished"]] == [games[0].pk]


def test_the_lists_refresh_only_when_something_has_changed(client, ann, ben):
    game = new_game(ben, ann, now=timezone.now())
    client.force_login(ann)
    page = OpenPage(client, "/")

    assert not page.has_news()
    guess(game, ben, "1234", timezone.now())
    assert "<title>(1) My games" in page.catch_up()


def test_lists_left_open_after_signing_out_reload_the_whole_page(client, db):
    response = client.get("/", headers=HTMX)

    assert (response.headers.get("HX-Refresh"), response.text) == ("true", "")


def test_more_games_cost_no_more_queries(
    client, ann, ben, challenge_from, django_assert_max_num_queries
):
    for _ in range(8):
        new_game(ann, ben, now=timezone.now())
        moves.resign(
            game_id=new_game(ann, ben, now=timezone.now()).pk,
            player=ben,
            now=timezone.now(),
        )
        challenge_from(ann)
    client.force_login(ann)

    with django_assert_max_num_queries(10):
        client.get("/")
