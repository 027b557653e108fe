"""Starting the site's processes on loopback, and ending those very processes."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Self

from tools.drills.player import Player, Unanswered

CHECKOUT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(CHECKOUT / "manage.py"))
LOOPBACK = "127.0.0.1"


def bare_environment() -> dict[str, str]:
    """None of the caller's settings, which might name a real database or mail server."""
    kept = ("PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH")
    return {name: os.environ[name] for name in kept if name in os.environ}


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], object], what: str, *, seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds:.0f} seconds for {what}.")
        time.sleep(0.1)


class Process:
    """A command in a process group of its own, so that its children end with it."""

    def __init__(self, command: Sequence[str], *, env: Mapping[str, str], log: Path) -> None:
        self.command, self.env, self.log = command, env, log
        self._running: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *failure: object) -> None:
        self.stop()

    @property
    def pid(self) -> int:
        assert self._running
        return self._running.pid

    def start(self) -> None:
        with self.log.open("ab") as log:
            self._running = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.log.parent,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        wait_for(self._has_started, f"{' '.join(self.command)} to start")

    def stop(self) -> None:
        """With SIGKILL, so nothing has the chance to tidy up."""
        if self._running:
            with suppress(ProcessLookupError):
                os.killpg(self._running.pid, signal.SIGKILL)
            self._running.wait()
            self._running = None

    def is_ready(self) -> bool:
        return True

    def _has_started(self) -> bool:
        if not self._running or self._running.poll() is not None:
            raise RuntimeError(f"{' '.join(self.command)} ended:\n{self.log.read_text()[-2000:]}")
        return self.is_ready()


class Server(Process):
    """`serve`, on a free port."""

    def __init__(
        self, *options: str, program: Sequence[str] = MANAGE, env: Mapping[str, str], log: Path
    ) -> None:
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        super().__init__([*program, "serve", f"--port={self.port}", *options], env=env, log=log)

    def is_ready(self) -> bool:
        with closing(Player(self.url)) as visitor, suppress(Unanswered):
            return bool(visitor.get("/healthz"))
        return False
