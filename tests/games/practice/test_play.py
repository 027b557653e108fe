import pytest

from games.rules import Clue
from games.solver import Level, players
from notifications.models import OutgoingMail
from tests.games.practice.helpers import practise, set_computers_secret
from tests.games_played import fresh, guess


def seats_played(game):
    return [turn.seat for turn in fresh(game).turns]


def test_the_computer_opens_as_soon_as_the_secret_is_locked(ann):
    assert seats_played(practise(ann, moves_first=False)) == [0]


def test_the_computer_replies_in_the_same_request(client, ann):
    game = practise(ann)
    set_computers_secret(game, "9053")
    client.force_login(ann)

    response = client.post(
        game.get_absolute_url(),
        {"form": "guess", "guess": "1234", "turn": 1},
        headers={"HX-Request": "true"},
    )

    assert seats_played(game) == [0, 1]
    assert response.context["picture"].theirs.rows[0].guess == fresh(game).turns[1].guess
    assert response.context["picture"].theirs.secret == ""


def test_the_solver_is_told_only_its_own_guesses_and_clues(ann, monkeypatch):
    told = []

    def spy(space, level, history, random):
        told.append(history)
        return "1234"

    monkeypatch.setattr(players, "choose_guess", spy)
    game = practise(ann, "4271", moves_first=False)
    set_computers_secret(game, "9053")
    guess(game, ann, "5678")

    assert told == [[], [("1234", Clue(1, 2))]]


@pytest.mark.parametrize(("instant_win", "seats"), [(False, [0, 1]), (True, [0])])
def test_the_computer_gets_an_equal_turn_unless_the_win_is_instant(ann, instant_win, seats):
    game = practise(ann, instant_win=instant_win)
    set_computers_secret(game, "9053")

    assert guess(game, ann, "9053").is_over
    assert seats_played(game) == seats


@pytest.mark.parametrize(
    ("variant", "secret", "theirs", "miss"),
    [
        ("classic", "4271", "9053", "1234"),
        ("five_digits", "42718", "90536", "12345"),
        ("words", "cart", "wind", "lamp"),
    ],
)
def test_the_strongest_level_wins_a_whole_game_and_no_mail_is_sent(
    ann, variant, secret, theirs, miss
):
    game = practise(ann, secret, level=Level.PERFECT, variant=variant)
    set_computers_secret(game, theirs)

    while not game.is_over:
        game = guess(game, ann, miss)

    assert (game.turns[-1].seat, game.turns[-1].guess) == (1, secret)
    assert not OutgoingMail.objects.exists()


def test_the_computer_still_replies_after_a_lost_turn(ann):
    game = guess(practise(ann, repeat_loses_turn=True), ann, "1123")

    assert [turn.lost for turn in game.turns] == [True, False]


def test_the_board_names_the_level_and_play_again_keeps_the_choices(client, ann):
    game = practise(ann, "cart", variant="words", instant_win=True)
    set_computers_secret(game, "wind")
    guess(game, ann, "wind")
    client.force_login(ann)

    board = client.get(game.get_absolute_url())
    again = client.post("/practice/", board.context["parts"]["ending"][0].context["fields"])

    assert "Practice · Strong" in board.text
    assert client.get(again.url).context["picture"].options == game.options
