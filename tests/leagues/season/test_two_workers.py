"""Two workers find one matchday due. The race is forced, and run again with no row locks."""

from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection

from games.models import Game
from leagues.models import Match
from leagues.season import opening, worker
from tests import seasons
from tests.games_played import worker_has_been_running
from tests.races import at_once
from tests.seasons import at

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def race(ann, monkeypatch):
    """Each waits for the other after reading the due fixtures. One that holds a lock gives up."""

    def race(patience):
        seasons.club(ann, 2)
        worker_has_been_running(at(0, 8))
        both_have_read, start_match = Barrier(2), opening.start_match

        def together(**arguments):
            with suppress(BrokenBarrierError):
                both_have_read.wait(patience)
            return start_match(**arguments)

        monkeypatch.setattr(opening, "start_match", together)
        assert at_once(*[lambda: worker.run(at(0, 8))] * 2) == [None, None]
        return Match.objects.count(), Game.objects.count()

    return race


def test_two_workers_open_one_matchday_once(race):
    assert race(patience=0.5) == (1, 1)


@pytest.mark.postgres
@pytest.mark.unwatched
def test_without_the_lock_both_would_open_it(race, monkeypatch):
    monkeypatch.setattr(type(connection.features), "has_select_for_update", False)

    assert race(patience=10) == (2, 2)
