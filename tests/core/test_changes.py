"""Announcing a change, the stamps that follow from it, and reading each change once."""

from datetime import timedelta
from random import Random
from threading import Event, Thread

import pytest
from django.db import connections, transaction
from django.utils import timezone

from core.live import changes, feed
from core.live.changes import EVERYTHING, announce
from core.live.feed import Feed
from core.models import Change
from tests.live import total_of

pytestmark = pytest.mark.django_db


def stamp_of(topic):
    return changes.stamp(total_of(topic))


def write(pk, topic):
    Change.objects.create(pk=pk, topic=topic, token=pk, at=timezone.now())


def test_a_change_moves_the_total_of_its_own_topics_by_its_token():
    token = announce("a", "b", "a")
    assert changes.totals(["a", "b", "c"]) == {"a": token, "b": token, "c": 0}


def test_a_change_that_is_rolled_back_is_never_heard():
    reader = Feed()
    with transaction.atomic():
        announce("a")
        transaction.set_rollback(True)
    assert (reader.read(), total_of("a")) == (set(), 0)


@pytest.mark.parametrize("minute", range(0, 10, 3))
def test_a_page_that_missed_a_change_is_out_of_date_even_once_that_is_pruned(time_machine, minute):
    time_machine.move_to(f"2030-01-07 09:0{minute}Z", tick=False)
    shown = stamp_of("a")
    announce("a")
    for _ in range(30):
        changes.prune(timezone.now())
        assert stamp_of("a") != shown
        time_machine.shift(60)
    assert not Change.objects.exists()


def test_pruning_keeps_recent_changes_and_drops_those_from_a_wrong_clock(time_machine):
    now = timezone.now()
    for topic, shift in [("future", timedelta(days=400)), ("recent", timedelta(minutes=-14))]:
        time_machine.move_to(now + shift)
        announce(topic)
    changes.prune(now)
    assert [change.topic for change in Change.objects.all()] == ["recent"]


@pytest.mark.parametrize("seed", range(5))
def test_each_change_is_read_once_in_whatever_order_they_commit(seed):
    random, reader = Random(seed), Feed()
    write(4990, "before")
    assert reader.read() == {"before"}
    to_commit = random.sample(range(4980, 5040), 50)
    to_commit = [pk for pk in to_commit if pk != 4990]
    while batch := [to_commit.pop() for _ in range(min(len(to_commit), random.randint(1, 4)))]:
        for pk in batch:
            write(pk, str(pk))
        assert reader.read() == set(map(str, batch))
    assert reader.read() == set()


def test_an_id_that_never_appears_is_given_up(monkeypatch, django_assert_num_queries):
    reader = Feed()
    write(5, "a")
    reader.read()
    monkeypatch.setattr(feed, "GAP_SECONDS", 0)
    reader.read()
    with django_assert_num_queries(1) as queries:
        reader.read()
    assert "<" not in queries[0]["sql"]


def test_after_a_restore_everything_has_changed_and_lower_ids_are_read_again():
    reader = Feed()
    write(9000, "a")
    reader.read()
    Change.objects.all().delete()
    write(3, EVERYTHING)
    assert (reader.read(), reader.read(), total_of("never-announced")) == ({EVERYTHING}, set(), 3)
    write(4, "b")
    assert reader.read() == {"b"}


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_slow_transaction_is_heard_after_a_quicker_one_that_began_later():
    reader, has_announced, may_commit = Feed(), Event(), Event()

    def slow():
        with transaction.atomic():
            announce("slow", "shared")
            has_announced.set()
            may_commit.wait(30)
        connections.close_all()

    (thread := Thread(target=slow)).start()
    has_announced.wait(30)
    announce("quick", "shared")
    heard_first, shown = reader.read(), stamp_of("shared")
    may_commit.set()
    thread.join()

    assert (heard_first, reader.read()) == ({"quick", "shared"}, {"slow", "shared"})
    assert stamp_of("shared") != shown


def test_one_topics_total_is_as_among_many(db):
    assert changes.total("a") == 0
    own = changes.announce("a", "b") + changes.announce("a")
    changes.announce("b")
    shared = changes.announce(changes.EVERYTHING)

    assert changes.total("a") == changes.totals(["a", "b"])["a"] == own + shared
