import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from accounts.topics import affairs_of
from accounts.views.live import MOST_FOR_A_SIGN_IN
from core.live.changes import announce
from ops import startup, web_server
from ops.web_server import web_server_command
from tests.factories import PASSWORD
from tests.live import OpenPage
from tools.drills.player import Player, Unanswered
from tools.drills.processes import CHECKOUT, MANAGE, Process, Server, free_port, wait_for


def is_healthy(port, path="/healthz?strict"):
    with closing(Player(f"http://127.0.0.1:{port}")) as monitor, suppress(Unanswered):
        return monitor.get(path)


@pytest.fixture
def quick_env(child_env, tmp_path):
    """The test's own database, so that a server has nothing to migrate or compress."""
    return child_env | {"PYTHONPATH": str(CHECKOUT), "TMPDIR": str(tmp_path)}


def serve(stack, port, env, folder):
    """Leaving the stack sends SIGTERM. The pipe closes only when every child has gone too."""
    command = [*MANAGE, "serve", f"--port={port}"]
    server = subprocess.Popen(command, env=env, cwd=folder, stdout=subprocess.PIPE, text=True)
    stack.callback(server.communicate, timeout=30)
    stack.callback(server.send_signal, signal.SIGTERM)
    return server


def test_serve_runs_a_new_site_and_stops_everything_on_sigterm(
    fresh_env, tmp_path, spare_migrating
):
    """The demo's test is the one in which `serve` always migrates from nothing."""
    spare_migrating(tmp_path, "my site.db")
    port, relative = free_port(), {"DATABASE_URL": "sqlite:///my%20site.db"}
    with ExitStack() as stack:
        server = serve(stack, port, fresh_env | relative, tmp_path)
        wait_for(lambda: is_healthy(port), "the server and its worker")
        setup = next(line for line in server.stdout if "/setup/" in line)
        url, path = re.fullmatch(r"\s*(\S+)(/setup/\S+)\s*", setup).groups()
        with closing(Player(url)) as operator:
            assert "password1" in operator.get(path).text
    assert server.returncode == 0
    assert (tmp_path / "my site.db").exists()
    assert not (tmp_path / "data/backups").exists()


@pytest.mark.postgres
def test_servers_that_start_together_migrate_once(fresh_env, empty_database, tmp_path):
    ports = [free_port(), free_port()]
    with empty_database() as database, ExitStack() as stack:
        servers = [serve(stack, port, fresh_env | database, tmp_path) for port in ports]
        for server in servers:
            assert any("Bulls and Cows is at" in line for line in server.stdout)


def test_a_killed_web_server_leaves_no_process_holding_its_port(fresh_env, settings):
    settings.WEB_PROCESSES, port = 2, free_port()

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def answers():
        with closing(Player(f"http://127.0.0.1:{port}")) as visitor, suppress(Unanswered):
            return visitor.request("GET", "/healthz", expect=(503,))

    command = web_server_command("127.0.0.1", port)
    server = subprocess.Popen(
        command, env=fresh_env | {"PYTHONPATH": str(CHECKOUT)}, start_new_session=True
    )
    try:
        wait_for(answers, "the web server")
        server.kill()
        wait_for(lambda: not is_listening(), "the port to be free", seconds=60)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    "end",
    [lambda pid: os.killpg(pid, signal.SIGHUP), lambda pid: os.kill(pid, signal.SIGKILL)],
    ids=["its terminal is closed", "it is killed"],
)
def test_nothing_runs_on_after_serve(quick_env, tmp_path, end):
    with Server(env=quick_env, log=tmp_path / "log") as site:
        children = psutil.Process(site.pid).children(recursive=True)
        assert len(children) >= 3
        end(site.pid)
        wait_for(lambda: all(map(has_ended, children)), "every process to end", seconds=60)


def stall(stack, port):
    """A form from a tablet that left the Wi-Fi as it was sending."""
    tablet = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30))
    tablet.sendall(
        b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=%s\r\n"
        b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 7\r\n\r\nlogin"
        % (b"a" * 32)
    )
    return tablet


@pytest.mark.parametrize("has_granian", [True, False], ids=["granian", "uvicorn"])
def test_stalled_and_oversized_forms_hold_up_nobody(
    quick_env, ann, tmp_path, monkeypatch, has_granian
):
    monkeypatch.setattr(web_server, "find_spec", lambda name: has_granian)
    port = free_port()
    with ExitStack() as stack:
        command = web_server_command("127.0.0.1", port)
        stack.enter_context(Process(command, env=quick_env, log=tmp_path / "log"))
        wait_for(lambda: is_healthy(port, "/healthz"), "the web server")
        tablets = [stall(stack, port) for _ in range(50)]

        player = stack.enter_context(closing(Player(f"http://127.0.0.1:{port}", timeout=20)))
        player.sign_in("ann", PASSWORD)
        refusal = player.post("/try/", {"guess": "\u0301" * 2_000_000}, expect=(413,))
        assert "this page takes up to 256 KB" in refusal.text

        tablets[0].sendall(b"=a")
        assert tablets[0].recv(12) == b"HTTP/1.1 403"  # For want of its CSRF token.


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
@pytest.mark.parametrize("has_granian", [True, False], ids=["granian", "uvicorn"])
def test_streams_are_let_go_quietly_when_a_page_hangs_up_and_when_the_server_stops(
    quick_env, client, ann, tmp_path, monkeypatch, has_granian, stop
):
    monkeypatch.setattr(web_server, "find_spec", lambda name: has_granian)
    client.force_login(ann)
    port, page = free_port(), OpenPage(client, "/")
    cookie = f"sessionid={client.cookies['sessionid'].value}"

    def open_stream():
        tab = stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=30)))
        tab.request("GET", page.news_path, None, {"Cookie": cookie, "Accept": "text/event-stream"})
        return tab, tab.getresponse()

    with ExitStack() as stack:
        command = web_server_command("127.0.0.1", port)
        server = stack.enter_context(Process(command, env=quick_env, log=tmp_path / "log"))
        wait_for(lambda: is_healthy(port, "/healthz"), "the web server")
        _, oldest = open_stream()
        for _ in range(MOST_FOR_A_SIGN_IN):
            tab, _ = open_stream()
            announce(affairs_of(ann.pk))
            tab.close()

        os.killpg(server.pid, stop)

        # It would be cut short by a server that had to be killed, and told to poll by one that
        # was still counting the closed tabs.
        assert b"poll" not in oldest.read()
        wait_for(lambda: has_ended(psutil.Process(server.pid)), "the web server to end")
    assert server.log.read_text() == ""


def test_a_limit_of_256_open_files_is_raised(quick_env, tmp_path):
    as_on_macos = ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *MANAGE]
    with ExitStack() as stack:
        site = Server("--no-worker", program=as_on_macos, env=quick_env, log=tmp_path / "log")
        stack.enter_context(site)
        tabs = [stack.enter_context(closing(Player(site.url, timeout=20))) for _ in range(300)]
        assert all(tab.get("/healthz").status == 200 for tab in tabs)


def test_a_worker_waits_for_the_database_to_be_migrated(fresh_env, tmp_path):
    with Process([*MANAGE, "worker"], env=fresh_env, log=tmp_path / "log") as worker:
        wait_for(worker.log.read_text, "the worker to speak")
        assert worker.log.read_text().startswith("Waiting for `serve` or `migrate`")


def test_a_port_in_use_is_refused_in_one_line():
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        with pytest.raises(CommandError) as refusal:
            call_command("serve", port=port)
    assert str(refusal.value) == (
        f"Cannot listen on 127.0.0.1 port {port}: Address already in use."
        " Choose another --port or --host."
    )


def test_a_file_that_is_no_database_is_refused_in_one_line(manage, tmp_path):
    (path := tmp_path / "notes.txt").write_text("Not a database. " * 100)
    assert manage("worker", DATABASE_URL=f"sqlite:///{path}").stderr == (
        f"CommandError: Cannot open the database {path}: file is not a database."
        " Check DATABASE_URL.\n"
    )


def test_a_newer_releases_database_is_refused(db):
    MigrationRecorder.Migration.objects.create(app="games", name="9999_later")
    with pytest.raises(
        CommandError, match=r"newer release: it has the migration games\.9999_later"
    ):
        startup.back_up_before_migrating()
