import pytest

from tests.disputes.helpers import ben_is_wronged, by_hand, make_adjudicator
from tests.factories import UserFactory


@pytest.fixture
def judy(db):
    return make_adjudicator(UserFactory(username="judy", is_staff=True))


@pytest.fixture
def root(db):
    return UserFactory(username="root", is_staff=True, is_superuser=True)


@pytest.fixture
def game(ann, ben):
    return by_hand(ann, ben)


@pytest.fixture
def miscounted(game):
    return ben_is_wronged(game)
