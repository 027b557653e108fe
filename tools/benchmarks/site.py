"""A throwaway site on loopback: the real `serve`, with the floor's views added."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

import psutil
import psycopg

from tools.drills.player import Player, Unanswered
from tools.drills.processes import CHECKOUT, MANAGE, bare_environment, free_port, wait_for

POSTGRES_URL = os.environ.get("DATABASE_URL", "")
DATABASE = "PostgreSQL" if POSTGRES_URL else "SQLite"
PASSWORD = token_hex()


@dataclass
class Site:
    port: int
    env: dict[str, str]
    server: psutil.Process | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def seed(self, *arguments: object) -> str:
        """Call a function of `tools.benchmarks.seeds` on this site's database, for its output."""
        call = [sys.executable, "-m", "tools.benchmarks.seeds", *map(str, arguments)]
        return subprocess.check_output(call, env=self.env, cwd=CHECKOUT, text=True)

    @contextmanager
    def running(self, *command: str) -> Iterator[psutil.Process]:
        call = [*MANAGE, *command]
        process = psutil.Popen(call, env=self.env, cwd=CHECKOUT, stdout=subprocess.DEVNULL)
        try:
            yield process
        finally:
            process.terminate()
            process.wait(60)

    @contextmanager
    def serving(self) -> Iterator[None]:
        with self.running("serve", f"--port={self.port}") as self.server:
            wait_for(self._answers, "the server to start")
            yield

    def sign_in(self, number: int) -> Player:
        player = Player(self.url)
        player.sign_in(f"player-{number}", PASSWORD)
        return player

    def web_processes(self) -> list[psutil.Process]:
        """The processes that answer requests: the children of granian's own."""
        assert self.server
        [granian] = (child for child in self.server.children() if "granian" in child.cmdline())
        return [child for child in granian.children() if child.num_threads() > 1]

    def web_cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.web_processes())

    def worker_cpu_seconds(self) -> float:
        assert self.server
        [worker] = (child for child in self.server.children() if "worker" in child.cmdline())
        return sum(worker.cpu_times()[:2])

    def database_cpu_seconds(self) -> float:
        """Of the cluster that `scripts/with-postgres` made. SQLite's are its callers' own."""
        if not POSTGRES_URL:
            return 0
        pid = Path(os.environ["PGDATA"], "postmaster.pid").read_text().split()[0]
        postmaster, seconds = psutil.Process(int(pid)), 0.0
        for process in [postmaster, *postmaster.children()]:
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])  # With its children that have ended.
        return seconds

    def _answers(self) -> bool:
        with suppress(Unanswered):
            return bool(Player(self.url).get("/healthz"))
        return False


@contextmanager
def new_site(*, players: int, **settings: str) -> Iterator[Site]:
    """An empty database of its own, with accounts named player-0, player-1 and so on."""
    with tempfile.TemporaryDirectory() as folder, _new_database() as database_url:
        env = bare_environment() | {
            "DJANGO_SETTINGS_MODULE": "tools.benchmarks.floor.settings",
            "DATA_DIR": folder,
            "DATABASE_URL": database_url,
            # No command makes a key for a database that is seeded already.
            "SECRET_KEY": token_hex(),
        }
        site = Site(free_port(), env | settings)
        site.seed("players", players, PASSWORD)
        yield site


@contextmanager
def _new_database() -> Iterator[str]:
    if not POSTGRES_URL:
        yield ""
        return
    name = f"bench_{token_hex(4)}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as cluster:
        cluster.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{POSTGRES_URL.rpartition('/')[0]}/{name}"
        finally:
            cluster.execute(f"DROP DATABASE {name} WITH (FORCE)")
