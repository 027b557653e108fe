import pytest
from django.utils import timezone

from tests.games_played import fresh, guess, new_game
from tests.live import OpenPage, totals_of

HTMX = {"HX-Request": "true"}


@pytest.fixture
def game(ann, ben, client):
    client.force_login(ann)
    return new_game(ann, ben, now=timezone.now())


def post_guess(client, game, text, turn=1, headers=None, **fields):
    data = {"form": "guess", "guess": text, "turn": turn, **fields}
    return client.post(game.get_absolute_url(), data, headers=headers)


def test_a_guess_leads_back_to_the_page_with_its_clue(client, game):
    response = post_guess(client, game, "9035")

    assert response.url == game.get_absolute_url()
    assert client.get(response.url).context["picture"].mine.rows[0].clue == (2, 2)


def test_a_guess_by_htmx_is_answered_with_the_board_alone(client, game):
    response = post_guess(client, game, "9035", headers=HTMX)

    assert "Waiting for ben" in response.text
    assert "<html" not in response.text


def test_a_bad_guess_is_explained_kept_and_free(client, game):
    response = post_guess(client, game, "1 3 3 4")

    assert "You used 3 twice. Pick four different digits." in response.text
    assert 'value="1 3 3 4"' in response.text
    assert fresh(game).turns == []


def test_a_double_submit_gets_the_current_board(client, game):
    post_guess(client, game, "1234")
    response = post_guess(client, game, "1234", headers=HTMX)

    assert response.status_code == 409
    assert "Waiting for ben" in response.text
    assert len(fresh(game).turns) == 1


def test_a_repeated_guess_is_asked_about_once(client, game, ann, ben):
    guess(game, ann, "1234", timezone.now())
    guess(game, ben, "5678", timezone.now())

    asked = post_guess(client, game, "1234", turn=2)
    post_guess(client, game, "1234", turn=2, confirmed="1234")

    assert "You have already tried 1234." in asked.text
    assert [turn.guess for turn in fresh(game).turns] == ["1234", "5678", "1234"]


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"form": "guess", "guess": "1234"},
        {"form": "guess", "guess": "1234", "turn": "9" * 5000},
        {"form": "guess", "guess": "12\x004", "turn": "1"},
        {"form": "count", "bulls": "1", "cows": "1", "turn": "1"},
        {"form": "count", "bulls": "²", "cows": "-1"},
        {"form": "secret", "secret": "1234"},
        {"form": "extra_day", "deadline": "soon"},
        {"form": "pad", "mark": "12:out"},
    ],
)
def test_a_broken_form_changes_nothing(client, game, ann, ben, fields):
    told = totals_of(ann, ben)
    response = client.post(game.get_absolute_url(), fields, headers=HTMX)

    assert response.status_code in (409, 422)
    assert totals_of(ann, ben) == told


def test_the_opponents_move_is_news_and_my_own_is_not(client, game, ben):
    page = OpenPage(client, game.get_absolute_url())
    assert not page.has_news()
    fields = {"form": "guess", "turn": 1, "guess": "1234"}
    assert not page.show(client.post(page.address, fields, headers=HTMX)).has_news()

    guess(game, ben, "5678", timezone.now())

    assert "Your turn" in page.catch_up()
    assert not page.has_news()


def test_an_outsider_cannot_tell_the_game_exists(client, game, olga):
    client.force_login(olga)

    assert client.get(game.get_absolute_url()).status_code == 404
    assert post_guess(client, game, "1234").status_code == 404
    assert client.get(game.get_absolute_url(), headers=HTMX).status_code == 404


def test_next_game_is_another_one_in_which_it_is_my_turn(client, game, ann, ben, olga):
    new_game(olga, ann, now=timezone.now())
    other = new_game(ann, olga, now=timezone.now())

    response = client.get(post_guess(client, game, "1234").url)

    assert (response.context["next_game_id"], response.context["my_turn_count"]) == (other.pk, 1)
