"""The command line of the web server, fitted to this machine."""

import sys
from contextlib import suppress
from importlib.util import find_spec

from django.conf import settings

from ops import tether

APPLICATION = "config.asgi:application"
MOST_CONNECTIONS = 16384  # For each process. Every visible tab keeps two.
PLENTY_OF_CONNECTIONS = 2048
OTHER_FILES = 128  # The database, static files and the like.
LONGEST_HEAD = 64 * 1024


def allow_many_connections() -> int:
    """Raise the limit on open files, which macOS sets at 256. Says how many connections fit."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_CONNECTIONS
    with suppress(ValueError, OSError):
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
        soft = most
    return max(soft - OTHER_FILES, soft // 2)


def web_server_command(address: str, port: int, connections: int = MOST_CONNECTIONS) -> list[str]:
    shared = (f"--host={address}", f"--port={port}", f"--workers={settings.WEB_PROCESSES}")
    if not find_spec("granian"):  # It is not built for Windows on ARM.
        return tether.command(
            *("uvicorn", APPLICATION, *shared),
            f"--app-dir={settings.BASE_DIR}",
            "--lifespan=off",
            "--ws=none",
            "--no-proxy-headers",  # TRUSTED_PROXIES decides which to believe.
            "--timeout-graceful-shutdown=5",
            "--log-level=error",
        )
    return tether.command(
        *("granian", APPLICATION, *shared),
        f"--working-dir={settings.BASE_DIR}",
        "--interface=asginl",
        "--http=1",
        "--no-ws",
        f"--http1-buffer-size={LONGEST_HEAD}",
        f"--backpressure={connections}",
        # With few to go round, an idle tab must not keep one.
        "--http1-keep-alive" if connections >= PLENTY_OF_CONNECTIONS else "--no-http1-keep-alive",
        "--respawn-failed-workers",
        "--workers-kill-timeout=5",
        "--log-level=error",
    )
