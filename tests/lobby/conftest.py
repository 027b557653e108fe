import pytest
from django.utils import timezone

from games.rules import Options
from lobby.challenges.services import make_challenge


@pytest.fixture
def challenge_from(db):
    def make(challenger, **terms):
        defaults = {"options": Options(), "secret": "4271", "now": timezone.now()}
        return make_challenge(challenger=challenger, **defaults | terms)

    return make
