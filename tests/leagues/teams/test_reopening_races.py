"""A finished match goes on at the instant that its players change, whichever commits first."""

from datetime import timedelta
from functools import partial

import pytest

from accounts.erasure import erase
from disputes.rules import Decision
from leagues.matches.ending import close_match, reopen_match
from leagues.matches.finding import live_game
from leagues.teams import roster
from leagues.teams.services import leave
from tests.disputes.helpers import reported
from tests.factories import UserFactory
from tests.games_played import sweep
from tests.matches_played import games_of, lock_secrets, new_match, play_game, summary
from tests.races import overlapping

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def by_a_ruling(match, now):
    lock_secrets(live_game(match), now)
    sweep(now + timedelta(days=4))
    root = UserFactory(is_staff=True, is_superuser=True)
    return reported(games_of(match)[1], root, Decision.VOID, now + timedelta(days=5))


def by_an_organiser(match, now):
    close_match(match_id=match.pk, now=now)
    return partial(reopen_match, match_id=match.pk, now=now)


@pytest.fixture(params=[by_a_ruling, by_an_organiser])
def finish(request):
    """Finishes a match, and gives the action that reopens it."""
    return request.param


@pytest.fixture(params=["change first", "reopening first"])
def reopen_during(request, finish, now):
    def reopen_during(match, change):
        play_game(match, None, now)
        reopen = finish(match, now)
        assert summary(match)[0] == "finished"
        overlapping(*((change, reopen) if request.param == "change first" else (reopen, change)))

    return reopen_during


def test_someone_leaving_is_not_in_the_new_game(reopen_during, match, owls, amy, now):
    reopen_during(match, partial(leave, team=owls, player=amy, now=now))

    assert live_game(match).side_of(amy) is None


def test_a_substitute_takes_the_seat_and_the_voice(reopen_during, match, owls, ann, amy, olga, now):
    reopen_during(match, partial(roster.substitute, team=owls, leaving=ann, joining=olga, now=now))

    side = live_game(match).side_of(olga)
    assert (side.players, side.spokesperson) == ([amy, olga], olga)


@pytest.mark.parametrize("finish", [by_a_ruling], indirect=True)
def test_nobody_is_left_waiting_for_an_erased_player(reopen_during, ann, ben, now):
    match = new_match(ann, ben, now=now)

    reopen_during(match, partial(erase, user=ann, now=now))

    assert summary(match) == ("finished", (0, 1), 1)


def test_without_the_lock_someone_leaving_is_seated(
    reopen_during, match, owls, amy, now, monkeypatch
):
    monkeypatch.setattr(roster, "lock_matches_of", lambda party: None)

    reopen_during(match, partial(leave, team=owls, player=amy, now=now))

    assert live_game(match).side_of(amy) is not None
