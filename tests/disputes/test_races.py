from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection

from disputes.models import Ruling
from disputes.rules import Decision
from disputes.services import refereeing
from games.models.game import GameQuerySet
from tests.disputes.helpers import question, rule

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def rule_at_once(miscounted, ben, judy, root, monkeypatch):
    """Each referee, having found the case open, waits a moment for the other to find it so too."""
    case = question(miscounted, ben)
    both_have_looked, settle = Barrier(2), refereeing.settle

    def settle_together(*args, **kwargs):
        with suppress(BrokenBarrierError):
            both_have_looked.wait(timeout=1)
        return settle(*args, **kwargs)

    def attempt(referee):
        try:
            rule(case, referee, Decision.VOID)
        except Exception as error:
            return type(error).__name__
        finally:
            connection.close()
        return "ruled"

    def run():
        monkeypatch.setattr(refereeing, "settle", settle_together)
        with ThreadPoolExecutor(2) as pool:
            return sorted(pool.map(attempt, [judy, root]))

    return run


def test_two_adjudicators_ruling_at_once_make_one_ruling(rule_at_once):
    assert rule_at_once() == ["Stale", "ruled"]
    assert Ruling.objects.count() == 1


def test_without_the_lock_both_would_find_the_case_open(rule_at_once, monkeypatch):
    monkeypatch.setattr(GameQuerySet, "lock", lambda games, game_id: games.get(pk=game_id))
    assert "Stale" not in rule_at_once()
