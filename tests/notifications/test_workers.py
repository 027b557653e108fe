"""Real worker processes, on the database that the tests are run against."""

import os
import signal
import subprocess
import sys
import time
from datetime import timedelta
from threading import Event, Thread
from urllib.parse import quote

import pytest
from django.db import connection
from django.utils import timezone

from core import jobs
from notifications.delivery import leases
from notifications.delivery.leases import LEASE
from notifications.models import OutgoingMail
from ops import worker
from tests.notifications.helpers import post, stored
from tests.smtp import HOST, deliver

pytestmark = pytest.mark.django_db(transaction=True)


def wait_until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def database_url():
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    login = f"{quote(database['USER'])}:{quote(database['PASSWORD'])}"
    port = f":{database['PORT']}" if database["PORT"] else ""
    return f"postgres://{login}@{quote(database['HOST'], safe='')}{port}/{database['NAME']}"


@pytest.fixture
def start_worker(smtp, settings, tmp_path):
    started = []
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "DATA_DIR": str(tmp_path),
        "DATABASE_URL": database_url(),
        "EMAIL_URL": f"smtp://{HOST}:{smtp.port}",
    }

    def start():
        command = [sys.executable, settings.BASE_DIR / "manage.py", "worker"]
        started.append(subprocess.Popen(command, env=environment))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def threaded_worker(smtp, monkeypatch):
    """The worker's loops in this process, with every interval shortened."""
    monkeypatch.setattr(worker, "JOB_SECONDS", 0.05)
    monkeypatch.setattr(worker, "MAIL_SECONDS", 0.05)
    monkeypatch.setattr(worker, "LEASE", timedelta(seconds=0.2))
    stop = Event()
    thread = Thread(target=worker.run, args=[stop])
    thread.start()
    yield
    smtp.hangs_for.clear()
    stop.set()
    thread.join()


def queue(count):
    addresses = [f"{number}@example.org" for number in range(count)]
    for address in addresses:
        post(address, now=timezone.now())
    return addresses


def test_a_worker_killed_mid_send_loses_nothing_and_repeats_one_message_id(smtp, start_worker):
    first, second, third = queue(3)
    smtp.hangs_for.add(second)
    doomed = start_worker()
    wait_until(smtp.hanging.is_set)
    doomed.kill()
    doomed.wait()
    smtp.hangs_for.clear()

    deliver()
    assert len(smtp.raw) == 2, "The dead worker's lease has not run out yet."
    deliver(timezone.now() + LEASE)
    assert [message["To"] for message in smtp.messages] == [first, second, second, third]
    assert {message["Message-ID"] for message in smtp.to(second)} == {stored(second).message_id}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal one process gently.")
def test_three_workers_send_each_mail_once_and_stop_cleanly(smtp, start_worker):
    addresses = queue(7 * leases.BATCH_SIZE)
    # Each courier sticks on the head of a batch until all are at work.
    smtp.hangs_for.update(addresses)
    workers = [start_worker() for _ in range(3)]
    wait_until(lambda: len(smtp.peers) == 3 * worker.COURIERS)
    smtp.hangs_for.clear()
    wait_until(lambda: not OutgoingMail.objects.waiting().exists())
    workers[0].send_signal(signal.SIGINT)
    for process in workers[1:]:
        process.terminate()
    assert [process.wait(timeout=30) for process in workers] == [0, 0, 0]
    assert sorted(message["To"] for message in smtp.messages) == sorted(addresses)


def test_a_silent_server_neither_stops_the_jobs_nor_lets_the_lease_lapse(smtp, threaded_worker):
    smtp.hangs_for.add("0@example.org")
    [address] = queue(1)
    wait_until(smtp.hanging.is_set)
    leased_until, runs = stored(address).leased_until, []
    jobs.every_round.append(runs.append)
    wait_until(lambda: len(runs) >= 2 and stored(address).leased_until > leased_until)
    assert (stored(address).status, stored(address).attempts) == ("waiting", 0)


def test_the_worker_outlives_its_database_connection(smtp, threaded_worker):
    def cut_the_connection(now):
        jobs.every_round[:] = [lambda now: post("after@example.org", now=now)]
        connection.ensure_connection()
        connection.connection.close()

    jobs.every_round[:] = [cut_the_connection]
    wait_until(lambda: smtp.raw)
    assert [message["To"] for message in smtp.messages] == ["after@example.org"]


def test_a_worker_whose_lease_ran_out_cannot_free_its_successors_mail():
    queue(2)
    now = timezone.now()
    slow, successor = leases.take(now), leases.take(now + LEASE)
    slow.release()
    assert (len(slow.parcels()), len(successor.parcels())) == (0, 2)
    assert leases.take(now + LEASE) is None
