"""Each race is forced, and run again with no row locks to show that it is real."""

from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import IntegrityError, connection, transaction

from games.models.game import GameQuerySet
from games.services import pad
from leagues.huddle import services as huddle
from leagues.matches import progress
from leagues.matches.finding import lock_match
from leagues.models import Match, Suggestion, Vote
from leagues.teams import joining, roster
from tests.factories import UserFactory
from tests.games_played import fresh
from tests.matches_played import play_game
from tests.races import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def meet_at(monkeypatch, locking):
    """Two racers wait for each other before this function. One that holds a lock gives up."""

    def meet_at(module, name):
        both_have_read, function = Barrier(2), getattr(module, name)

        def together(*args, **kwargs):
            with suppress(BrokenBarrierError):
                both_have_read.wait(0.5 if locking else 10)
            return function(*args, **kwargs)

        monkeypatch.setattr(module, name, together)
        if not locking:
            monkeypatch.setattr(type(connection.features), "has_select_for_update", False)
            monkeypatch.setattr(GameQuerySet, "lock", lambda games, game_id: games.get(pk=game_id))

    return meet_at


@pytest.mark.parametrize(("locking", "lines"), [(True, 2), (False, 1)])
def test_the_lock_keeps_both_teammates_notes(game, ann, amy, now, meet_at, lines):
    meet_at(pad, "_checked_notes")
    write = partial(pad.write_on_pad, game_id=game.pk, marks={}, now=now)

    at_once(partial(write, player=ann, notes="no 7"), partial(write, player=amy, notes="no 8"))

    assert len(fresh(game).sides[0].pad_notes.splitlines()) == lines


@pytest.mark.parametrize(("locking", "votes"), [(True, 2), (False, 1)])
def test_the_lock_counts_both_teammates_who_suggest_one_code(game, ann, amy, now, meet_at, votes):
    meet_at(Suggestion, "save")
    suggest = partial(huddle.suggest, game_id=game.pk, text="1234", number=1, now=now)

    at_once(partial(suggest, player=ann), partial(suggest, player=amy))

    assert Vote.objects.count() == votes


@pytest.mark.parametrize(("locking", "size"), [(True, 8), (False, 9)])
def test_the_lock_gives_the_last_place_to_one_person(owls, now, meet_at, size):
    *others, one, two = UserFactory.create_batch(7)
    for player in others:
        roster.add_member(team=owls, player=player, now=now)
    meet_at(roster, "check_size")
    join = partial(joining.join, team=owls, token=owls.join_token, now=now)

    at_once(partial(join, player=one), partial(join, player=two))

    assert len(owls.players) == size


@pytest.mark.parametrize(("locking", "refused"), [(True, 0), (False, 1)])
def test_without_the_lock_only_the_database_stops_a_game_beginning_twice(
    match, ann, now, meet_at, refused
):
    Match.objects.update(closed_at=now)
    play_game(match, ann, now)
    Match.objects.update(closed_at=None)
    meet_at(progress, "start_next_game")

    @transaction.atomic
    def go_on():
        return progress.bring_up_to_date(lock_match(match.pk), now)

    results = at_once(go_on, go_on)

    assert sum(isinstance(result, IntegrityError) for result in results) == refused
    assert [entry.number for entry in match.entries.all()] == [1, 2]
