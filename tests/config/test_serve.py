import re
import signal
import socket
import subprocess
from contextlib import ExitStack, closing, suppress

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from config import startup
from drills.player import Player, Unanswered
from drills.processes import MANAGE, free_port, wait_for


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
