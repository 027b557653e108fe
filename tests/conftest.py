"""The fixed cast: Ann and Ben play each other, and Olga has nothing to do with their game."""

import pytest

from tests.factories import UserFactory

pytest_plugins = ["tests.smtp"]


@pytest.fixture
def ann(db):
    return UserFactory(username="ann")


@pytest.fixture
def ben(db):
    return UserFactory(username="ben")


@pytest.fixture
def olga(db):
    return UserFactory(username="olga")
