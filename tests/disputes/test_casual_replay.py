import pytest

from core.errors import Stale
from disputes.services import between_players
from tests.disputes.helpers import ben_is_wronged, by_hand, owes, own_up, page, result, turns
from tests.games_played import MONDAY, fresh


@pytest.fixture
def corrected(ann, ben):
    return own_up(ben_is_wronged(by_hand(ann, ben, casual=True)), ann)


def choose_replay(game, player):
    number = fresh(game).side_of(player).next_turn_number
    return between_players.choose_replay(game_id=game.pk, player=player, number=number, now=MONDAY)


def test_the_wronged_side_may_start_again(client, corrected, ann, ben, time_machine):
    time_machine.move_to(MONDAY)
    assert "Start the game again" in page(client, ben, corrected.get_absolute_url())
    response = client.post(corrected.get_absolute_url(), {"form": "casual_replay", "turn": 4})
    replay = fresh(corrected).follower
    assert response.url == replay.get_absolute_url()
    assert result(corrected) == ("no_result", "replayed")
    assert owes(replay) == ["secret", "secret"]
    assert "has seen your old secret" in page(client, ann, response.url)
    assert response.url in page(client, ann, corrected.get_absolute_url())


def test_guessing_gives_the_choice_up(corrected, ben):
    turns(corrected, "1357", "1357")
    assert owes(corrected) == ["", "guess"]
    with pytest.raises(Stale):
        choose_replay(corrected, ben)


def test_the_offender_has_no_such_choice(corrected, ann):
    assert owes(turns(corrected, "1357")) == ["guess", ""]
    with pytest.raises(Stale):
        choose_replay(corrected, ann)


def test_a_game_that_is_not_casual_has_no_such_choice(miscounted, ann, ben):
    own_up(miscounted, ann)
    with pytest.raises(Stale):
        choose_replay(miscounted, ben)
