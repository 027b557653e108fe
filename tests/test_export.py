"""What "download my data" costs, and what it holds back."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.export import everything_about
from disputes.rules import Decision
from games.models import Venue
from games.services.pad import write_on_pad
from tests.disputes.helpers import ben_is_wronged, by_hand, organisation_of, question, resign, rule
from tests.games_played import FIRST_SECRET, MONDAY, SECOND_SECRET, guess, new_game
from tests.schools.factories import make_class, make_school


@pytest.fixture
def classmates(olga):
    pupils = make_class(make_school(olga), "4B", ["Amara Obi", "Tom Reed"]).pupils.all()
    return [pupil.user for pupil in pupils]


def test_more_games_and_cases_take_no_more_queries(classmates, olga):
    amara, tom = classmates

    def queries_after_more_games():
        resign(guess(new_game(amara, tom), amara, "1234"), tom)
        disputed = ben_is_wronged(
            by_hand(amara, tom, venue=Venue(organisation=organisation_of(olga)))
        )
        rule(question(disputed, tom), olga, Decision.STANDARD)
        with CaptureQueriesContext(connection) as queries:
            data = everything_about(amara)
        return len(queries), len(data["games"]), len(data["cases"])

    counts = [queries_after_more_games() for _ in range(3)]

    assert counts == [(counts[0][0], 2 * n, n) for n in (1, 2, 3)]


def test_a_pupils_own_download_holds_no_code_until_the_result(classmates):
    amara, tom = classmates
    game = new_game(amara, tom)
    write_on_pad(game_id=game.pk, player=amara, marks={}, notes=f"mine: {FIRST_SECRET}", now=MONDAY)
    guess(game, amara, SECOND_SECRET)  # A crack, and Tom still has his equal turn.

    for pupil in classmates:
        [live] = everything_about(pupil)["games"]
        assert live.pop("codes_wait_for_the_result")
        del live["started_at"]
        assert [code for code in (FIRST_SECRET, SECOND_SECRET) if code in json.dumps(live)] == []

    guess(game, tom, "1234")
    [over] = everything_about(amara)["games"]
    assert (over["my_side"]["secret"], over["pad"]["notes"]) == (FIRST_SECRET, "mine: 4271")
    assert over["my_side"]["turns"][0]["guess"] == over["other_side"]["secret"] == SECOND_SECRET
    assert over["other_side"]["name"] == "Tom Reed"
