import pytest

from tests.games.practice.helpers import practise, set_computers_secret
from tests.games_played import guess, new_game


@pytest.fixture
def game(client, ann):
    game = practise(ann, "1089")
    set_computers_secret(game, "9053")
    client.force_login(ann)
    return guess(game, ann, "1247")


def hint(client, game, step):
    return client.post(f"/game/{game.pk}/hint/", {"hint": step})


def test_each_step_gives_away_a_little_more(client, game):
    first, second, third = (hint(client, game, step).context["hints"] for step in (1, 2, 3))

    assert first.sentences == ("300 codes are possible.",)
    assert second.sentences == (*first.sentences, "1, 2, 4 and 7 are not in the secret.")
    assert third.sentences[:2] == second.sentences
    assert third.sentences[2].startswith("Try ")
    assert third.offer == ""


@pytest.mark.parametrize("step", ["", "0", "4", "-1", "x", "²"])
def test_an_unknown_step_offers_the_first(client, game, step):
    assert "How many codes are left?" in hint(client, game, step).text


def test_the_board_offers_hints_in_practice_only(client, game, ann, ben):
    assert "/hint/" in client.get(game.get_absolute_url()).text
    assert "/hint/" not in client.get(new_game(ann, ben).get_absolute_url()).text


def test_a_game_between_people_has_no_hints(client, game, ann, ben):
    assert hint(client, new_game(ann, ben), 3).status_code == 404


def test_an_outsider_gets_no_hints(client, game, olga):
    client.force_login(olga)

    assert hint(client, game, 1).status_code == 404
