import pytest

from disputes.services.refereeing import award_or_void
from tests.factories import UserFactory
from tests.games_played import MONDAY


@pytest.fixture
def root(db):
    return UserFactory(username="root", is_staff=True, is_superuser=True)


@pytest.fixture
def decide(root):
    def decide(game, decision, now=MONDAY):
        award_or_void(game_id=game.pk, referee=root, decision=decision, reason="Seen.", now=now)

    return decide
