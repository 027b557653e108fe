from disputes.clues import has_contradiction
from tests.disputes.helpers import open_dispute, own_up, page, turns
from tests.games_played import MONDAY, fresh

WARNING = "No code fits all your clues."


def contradict(game):
    return turns(game, "1234", ("1234", (0, 0)), "5678", ("5678", (0, 0)))


def test_a_wrong_clue_that_still_fits_some_code_is_not_given_away(client, miscounted, ben):
    assert not has_contradiction(miscounted)
    assert WARNING not in page(client, ben, miscounted.get_absolute_url())


def test_only_the_side_whose_clues_fit_nothing_is_told(client, game, ann, ben):
    assert has_contradiction(contradict(game))
    assert WARNING in page(client, ben, game.get_absolute_url())
    assert WARNING not in page(client, ann, game.get_absolute_url())


def test_the_offer_questions_every_clue_held(client, game, ben, time_machine):
    time_machine.move_to(MONDAY)
    client.force_login(ben)
    client.post(contradict(game).get_absolute_url(), {"form": "question", "clue": "all"})
    assert sorted(turn.guess for turn in open_dispute(game).clues.all()) == ["1234", "5678"]


def test_the_standard_ruling_clears_the_contradiction(game, ann):
    own_up(contradict(game), ann)
    assert not has_contradiction(fresh(game))
