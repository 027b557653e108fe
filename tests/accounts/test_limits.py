from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.db import OperationalError, connection
from django.test import Client

from core import limits
from core.limits import HOUR, MINUTE, Limit, TooManyTries
from core.models import Tally
from schools.cards import codes
from tests.factories import PASSWORD

pytestmark = pytest.mark.django_db

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
THREE, ONE = Limit("three", 3, HOUR), Limit("one", 1, MINUTE)


def tries(*allowances, times, now=NOON):
    return [limits.try_to_spend(*allowances, now=now) for _ in range(times)]


def test_each_has_an_allowance_that_comes_back_after_the_period():
    assert tries(THREE.on("ann"), times=4) == [True, True, True, False]
    assert tries(THREE.on("ben"), times=1) == [True]
    assert tries(THREE.on("ann"), times=4, now=NOON + HOUR) == [True, True, True, False]


def test_a_refused_try_counts_against_nothing():
    assert tries(THREE.on("ann"), ONE.on("ann"), times=3) == [True, False, False]
    assert tries(THREE.on("ann"), times=3) == [True, True, False]


@pytest.mark.parametrize(
    ("wait", "advice"),
    [(MINUTE / 2, "1 minute"), (59.5 * MINUTE, "60 minutes"), (61 * MINUTE, "2 hours")],
)
def test_a_refusal_says_how_long_to_wait(wait, advice):
    assert TooManyTries(wait).advice == f"Try again in {advice}."


def test_only_ended_counts_are_pruned_and_none_says_whose_it_is():
    limits.spend(THREE.on("ann@example.org"), ONE.on("ann@example.org"), now=NOON)
    limits.prune_ended(NOON + 2 * MINUTE)
    [row] = Tally.objects.values()
    assert (row["ends_at"], "ann" in str(row)) == (NOON + HOUR, False)


@pytest.mark.django_db(transaction=True)
def test_a_burst_gets_exactly_its_allowance():
    def try_once(_):
        try:
            return limits.try_to_spend(THREE.on("ann"), THREE.on("ben"), now=NOON)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(try_once, range(16))) == 3


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:1:2::3", "2001:db8:1::/48"),
    ],
)
def test_a_network_is_an_address_or_an_ipv6_site(rf, address, network):
    assert limits.network_of(rf.get("/", REMOTE_ADDR=address)) == network


def test_a_limited_page_can_still_be_opened(as_ann):
    answers = [as_ann.post("/accounts/password/change/") for _ in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert "Try again in 1 minute." in answers[-1].text
    assert as_ann.get("/accounts/password/change/").status_code == 200


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/login/", {"login": "ann", "password": PASSWORD}),
        ("/accounts/password/reset/", {"email": "ann@example.org"}),
        ("/accounts/signup/", {}),
        ("/card/", {"code": codes.code_for(0, 0)}),
    ],
)
def test_a_count_that_cannot_be_written_is_our_fault_and_no_refusal(ann, path, fields):
    def full_disk(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(full_disk):
        answer = Client(raise_request_exception=False).post(path, fields)
    assert answer.status_code >= 500
    assert "Too many" not in answer.text
