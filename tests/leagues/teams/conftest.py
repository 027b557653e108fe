"""The Owls are Ann, their captain, and Amy. The Foxes are Ben, their captain, and Bea."""

import pytest
from django.utils import timezone

from leagues.matches.finding import live_game
from tests.factories import UserFactory
from tests.matches_played import lock_secrets, new_match, new_team


@pytest.fixture
def amy(db):
    return UserFactory(username="amy")


@pytest.fixture
def bea(db):
    return UserFactory(username="bea")


@pytest.fixture
def owls(ann, amy):
    return new_team("Owls", ann, amy)


@pytest.fixture
def foxes(ben, bea):
    return new_team("Foxes", ben, bea)


@pytest.fixture
def now():
    return timezone.now()


@pytest.fixture
def match(owls, foxes, now):
    return new_match(owls, foxes, now=now)


@pytest.fixture
def game(match, now):
    """Both secrets are locked, and it is the Owls' turn."""
    return lock_secrets(live_game(match), now)
