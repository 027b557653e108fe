import pytest

from games import hooks
from games.models import Game
from tests.games.practice.helpers import practise

EASY_CLASSIC = {"level": "easy", "variant": "classic"}


@pytest.fixture
def start(client, ann):
    client.force_login(ann)
    return lambda **fields: client.post("/practice/", EASY_CLASSIC | fields)


def test_starts_a_game_with_no_clock_that_the_server_counts(start, ann):
    response = start(first_move="computer", three_strikes="on")

    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert (game.turn_days, game.by_hand, game.three_strikes) == (None, False, True)
    assert [side.computer_level for side in game.sides] == ["easy", ""]
    assert (game.side_of(ann).owes, game.side_of(ann).deadline) == ("secret", None)


def test_a_pupil_may_practise(start, ann):
    ann.is_pupil, ann.email = True, ""
    ann.save()

    assert start().status_code == 302
    assert Game.objects.get().side_of(ann)


@pytest.mark.parametrize(
    ("variant", "level"), [("classic", "perfect"), ("five_digits", "strong"), ("words", "strong")]
)
def test_only_the_classic_game_has_a_perfect_player(start, variant, level):
    start(level="perfect", variant=variant, first_move="me")

    assert Game.objects.get().sides[1].computer_level == level


def test_an_unknown_level_is_refused(start):
    assert "Select a valid choice" in start(level="genius").text
    assert not Game.objects.exists()


def test_an_eleventh_unfinished_game_is_refused_and_the_ten_are_listed(start, ann):
    games = [practise(ann) for _ in range(10)]

    page = start().text

    assert "You have 10 practice games going." in page
    assert all(game.get_absolute_url() in page for game in games)


def test_the_players_blocked_words_are_handed_to_the_game(start, monkeypatch):
    monkeypatch.setattr(hooks, "blocked_words", [lambda player: ["fart", "damn"]])

    start(variant="words")

    assert Game.objects.get().blocked_words == ["damn", "fart"]


def test_the_form_offers_the_kind_of_code_last_practised(start, client):
    def chosen():
        return client.get("/practice/").context["form"]["variant"].value()

    assert chosen() == "classic"
    start(variant="words")
    start(variant="three_pictures")
    assert chosen() == "three_pictures"
