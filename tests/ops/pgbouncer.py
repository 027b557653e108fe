"""A real transaction pooler on loopback, in front of one database."""

import os
import shutil
import socket
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tools.drills.processes import LOOPBACK, Process, bare_environment, free_port, wait_for

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pooled(database_url):
    """The address to use in its place. Nothing that a session sets outlives its transaction."""
    database, port = urlsplit(database_url), free_port()
    name, login = database.path.lstrip("/"), f"{database.username}:{database.password}"
    with tempfile.TemporaryDirectory() as temporary, socket.socket() as probe:
        folder = Path(temporary)
        (folder / "users").write_text(f'"{database.username}" "{database.password}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n{name} = host={database.hostname} port={database.port}\n"
            f"[pgbouncer]\nlisten_addr = {LOOPBACK}\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {folder}/users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
            "server_reset_query = DISCARD ALL\nserver_reset_query_always = 1\n"
        )
        command = [PGBOUNCER, str(folder / "pgbouncer.ini")]
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(folder, "nobody")
            command.append("--user=nobody")
        with Process(command, env=bare_environment(), log=folder / "log"):
            wait_for(lambda: probe.connect_ex((LOOPBACK, port)) == 0, "PgBouncer", seconds=30)
            yield f"postgres://{login}@{LOOPBACK}:{port}/{name}"
