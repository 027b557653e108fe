import pytest

from core import jobs
from notifications import digests, hooks, housekeeping, monitoring
from notifications.hooks import Kind, Reach
from tests.notifications.helpers import compose_note


@pytest.fixture(autouse=True)
def plain_hooks(monkeypatch):
    """Stand in for the apps above, with one kind of notice for each reach."""
    monkeypatch.setitem(hooks.kinds, "turn", Kind(compose_note, Reach.EVERY_TURN))
    monkeypatch.setitem(hooks.kinds, "reminder", Kind(compose_note, Reach.UNLESS_NONE))
    monkeypatch.setitem(hooks.kinds, "vital", Kind(compose_note, Reach.ALWAYS))
    own_jobs = {digests.queue_due, housekeeping.prune, monitoring.alert_operators}
    monkeypatch.setattr(jobs, "every_round", [job for job in jobs.every_round if job in own_jobs])
    monkeypatch.setattr(hooks, "digest_items", [])
