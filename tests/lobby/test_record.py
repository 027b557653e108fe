from games.rules import Variant
from games.services import moves
from lobby.records import record_of
from tests.factories import UserFactory
from tests.games_played import MONDAY, new_game, play


def figures(tally):
    return tally.won, tally.drawn, tally.lost, tally.average_guesses


def test_a_record_counts_results_and_averages_only_the_cracks(ann, ben, olga):
    play(new_game(ann, ben), "1234", "1234", "9053", "5678")
    play(new_game(ann, ben), "9053", "4271")
    moves.resign(game_id=new_game(olga, ann).pk, player=ann, now=MONDAY)
    moves.abort(game_id=new_game(ann, olga).pk, player=ann, now=MONDAY)
    play(new_game(ann, ben), "9053")

    record = record_of(ann)

    assert figures(record.people) == (1, 1, 1, 1.5)
    assert [(rival.name, figures(rival.tally)) for rival in record.rivalries] == [
        ("ben", (1, 1, 0, 1.5)),
        ("olga", (0, 0, 1, None)),
    ]


def test_a_smaller_game_counts_as_a_result_but_not_in_the_average(ann, ben):
    play(new_game(ann, ben, secrets=("dbf", "cfb"), variant=Variant.THREE_PICTURES), "cfb", "abc")

    assert figures(record_of(ann).people) == (1, 0, 0, None)


def test_another_players_page_does_not_say_whom_they_play(client, ann, ben, olga):
    play(new_game(ann, ben), "9053", "1234")
    client.force_login(olga)

    response = client.get("/players/ann/")

    assert figures(response.context["totals"]) == (1, 0, 0, 1)
    assert ">ben<" not in response.text


def test_a_pupil_has_no_page(client, ann):
    UserFactory(username="happy-otter", pupil=True)
    client.force_login(ann)

    assert client.get("/players/happy-otter/").status_code == 404
