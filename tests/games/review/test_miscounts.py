"""Ann looks for 9053, and Ben counts for her."""

import pytest

from disputes.services.between_players import own_up
from games.services import moves
from tests.games_played import MONDAY, count, guess, new_game


@pytest.fixture
def game(ann, ben):
    return new_game(ann, ben, by_hand=True)


@pytest.fixture
def play_round(game, ann, ben):
    def play_round(text, bulls, cows):
        guess(game, ann, text)
        count(game, ben, bulls, cows)
        guess(game, ben, "5689")
        count(game, ann, 0, 0)

    return play_round


@pytest.fixture
def anns_review(client, game, ann, ben):
    def anns_review():
        moves.resign(game_id=game.pk, player=ben, now=MONDAY)
        client.force_login(ann)
        response = client.get(f"/game/{game.pk}/review/")
        return response.text, response.context["sheets"][0].turns

    return anns_review


def test_a_miscount_is_marked_and_the_guesser_is_judged_on_it(play_round, anns_review):
    play_round("1234", 0, 0)
    play_round("5678", 0, 1)

    page, turns = anns_review()

    assert "The true clue was 0 bulls, 1 cow." in page
    assert "Going by the clues as they were given:" in page
    assert turns[0].on_the_clue == [
        "300 codes are possible.",
        "1, 2, 3 and 4 are not in the secret.",
    ]
    assert turns[0].luck == "usual"
    assert turns[1].step.judgement.conflict is None


def test_guesses_are_not_judged_once_no_code_fits(play_round, anns_review):
    play_round("1234", 0, 0)
    play_round("5678", 0, 0)
    play_round("9012", 2, 0)

    page, _ = anns_review()

    assert "Now no code fits all the clues, so one of them was miscounted." in page
    assert "so this guess is not judged" in page


def test_struck_turns_are_marked_and_still_teach(game, ann, ben, play_round, anns_review):
    play_round("1234", 0, 0)
    play_round("5678", 0, 1)
    own_up(game_id=game.pk, player=ben, number=1, now=MONDAY)
    guess(game, ann, "9350")

    page, turns = anns_review()

    assert page.count("Struck out") == 1
    assert "It was put right later." in page
    assert [turn.is_misled for turn in turns] == [True, True, False]
    # One of 1234 and one of 5678, each out of place, with 9 and 0.
    assert [turn.step.before for turn in turns] == [4536, 300, 162]
    assert turns[2].step.judgement.conflict is None


def test_the_secret_is_never_said_to_have_been_ruled_out(game, ann, play_round, anns_review):
    play_round("1234", 0, 0)
    guess(game, ann, "9053")

    _, turns = anns_review()

    assert turns[1].on_the_guess == (
        "This did not fit the clue given for guess 1, but that clue was miscounted."
    )


def test_what_a_corrected_clue_proves_is_stated_on_the_next_turn(
    game, ann, ben, play_round, anns_review
):
    play_round("9035", 0, 2)
    own_up(game_id=game.pk, player=ben, number=1, now=MONDAY)
    play_round("1247", 0, 0)

    _, turns = anns_review()

    assert turns[1].short_list == ("3095", "5039", "9053", "9305", "9530")
    assert turns[1].on_the_clue == [
        "5 codes are possible.",
        "1, 2, 4, 6, 7 and 8 are not in the secret.",
        "0, 3, 5 and 9 are in the secret.",
    ]


def test_a_held_result_gets_no_review_and_no_hints(client, game, ann, play_round):
    play_round("1234", 0, 0)
    assert moves.resign(game_id=game.pk, player=ann, now=MONDAY).held_result_id
    client.force_login(ann)

    assert client.get(f"/game/{game.pk}/review/").url == game.get_absolute_url()
    assert client.post(f"/game/{game.pk}/hint/", {"hint": 3}).status_code == 404
