import pytest

from tests.disputes.helpers import rule_on_a_report
from tests.factories import UserFactory
from tests.games_played import MONDAY


@pytest.fixture
def root(db):
    return UserFactory(username="root", is_staff=True, is_superuser=True)


@pytest.fixture
def decide(root):
    def decide(game, decision, now=MONDAY):
        rule_on_a_report(game, root, decision, now)

    return decide
