import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, closing, suppress

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from config import startup
from config.management.commands.serve import web_server_command
from drills.player import Player, Unanswered
from drills.processes import MANAGE, Process, free_port, wait_for


def is_healthy(port):
    with closing(Player(f"http://127.0.0.1:{port}")) as monitor, suppress(Unanswered):
        return monitor.get("/healthz?strict")


def serve(stack, port, env, folder):
    """Leaving the stack sends SIGTERM. The pipe closes only when every child has gone too."""
    command = [*MANAGE, "serve", f"--port={port}"]
    server = subprocess.Popen(command, env=env, cwd=folder, stdout=subprocess.PIPE, text=True)
    stack.callback(server.communicate, timeout=30)
    stack.callback(server.send_signal, signal.SIGTERM)
    return server


def test_serve_runs_the_site_from_nothing_and_stops_everything_on_sigterm(fresh_env, tmp_path):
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
    server = subprocess.Popen(command, env=fresh_env, start_new_session=True)
    try:
        wait_for(answers, "the web server")
        server.kill()
        wait_for(lambda: not is_listening(), "the port to be free", seconds=60)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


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
