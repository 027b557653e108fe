"""Teammates and referees at the same instant, each on a connection of their own."""

from functools import partial

import pytest

from disputes.rules import Decision
from games.services import moves
from games.services.pad import write_on_pad
from leagues.huddle import services as huddle
from leagues.matches.finding import live_game
from leagues.models import Suggestion
from leagues.teams import joining, roster
from leagues.teams.services import leave
from tests.disputes.helpers import reported
from tests.factories import UserFactory
from tests.games_played import fresh
from tests.matches_played import new_match, play_game, summary
from tests.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def kinds(results):
    return sorted(type(result).__name__ for result in results)


def test_two_teammates_suggesting_one_code_make_one_suggestion_with_two_votes(game, ann, amy, now):
    suggest = partial(huddle.suggest, game_id=game.pk, text="1234", number=1, now=now)

    results = at_once(partial(suggest, player=ann), partial(suggest, player=amy))

    assert kinds(results) == ["Game", "Game"]
    assert Suggestion.objects.get().votes.count() == 2


def test_two_teammates_writing_on_the_pad_lose_nothing(game, ann, amy, now):
    write = partial(write_on_pad, game_id=game.pk, now=now)

    at_once(
        partial(write, player=ann, marks={"1": "in"}, notes="from Ann"),
        partial(write, player=amy, marks={"2": "out"}, notes="from Amy"),
    )

    side = fresh(game).sides[0]
    assert sorted(side.pad_notes.splitlines()) == ["from Amy", "from Ann"]
    assert side.pad_marks == {"1": "in", "2": "out"}


def test_two_teammates_taking_over_and_guessing_make_one_turn(owls, foxes, ann, amy, now):
    game = live_game(new_match(owls, foxes, own_pace=True, turn_days=None))

    def take_over_and_guess(player, text):
        huddle.take_over(game_id=game.pk, player=player, now=now)
        return moves.make_guess(game_id=game.pk, player=player, text=text, number=1, now=now)

    results = at_once(
        partial(take_over_and_guess, ann, "1234"), partial(take_over_and_guess, amy, "5678")
    )

    assert kinds(results) in (["Game", "Refused"], ["Game", "Stale"])
    assert len(fresh(game).turns) == 1


def test_two_people_cannot_both_take_the_last_place(owls, now):
    *others, one, two = UserFactory.create_batch(7)
    for player in others:
        roster.add_member(team=owls, player=player, now=now)
    join = partial(joining.join, team=owls, token=owls.join_token, now=now)

    results = at_once(partial(join, player=one), partial(join, player=two))

    assert (kinds(results), len(owls.players)) == (["NoneType", "Refused"], 8)


def test_a_ruling_a_result_and_a_departure_together_begin_one_game(match, owls, ann, amy, ben, now):
    root = UserFactory(is_staff=True, is_superuser=True)
    first = play_game(match, ann, now)
    ruling = reported(first, root, Decision.AWARD_SECOND, now)

    results = at_once(
        ruling,
        partial(moves.resign, game_id=live_game(match).pk, player=ann, now=now),
        partial(leave, team=owls, player=amy, now=now),
    )

    assert kinds(results) == ["Game", "NoneType", "Ruling"]
    assert summary(match) == ("live", (0, 2), None)
    assert [entry.number for entry in match.entries.all()] == [1, 2, 3]
    assert live_game(match).side_of(amy) is None
