"""What `serve` checks and prepares before it starts the web server."""

import hashlib
import logging
import os
import socket
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import connection

logger = logging.getLogger(__name__)


def free_address(host: str, port: int) -> str:
    """The IP address to listen on. granian would quietly share a port with another granian."""
    if not 1 <= port <= 65535:
        raise CommandError(f"--port must be from 1 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family)[0][4][0]
        socket.create_server((str(address), port), family=family).close()
    except OSError as error:
        reason = (
            error.strerror if isinstance(error, socket.gaierror) else os.strerror(error.errno or 0)
        )
        raise CommandError(
            f"Cannot listen on {host} port {port}: {reason}. Choose another --port or --host."
        ) from None
    return str(address)


def served_url(address: str, port: int) -> str:
    """Where a browser finds a server that listens on this address."""
    if ip_address(address).is_unspecified:
        address = _network_address()
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _network_address() -> str:
    for address in own_addresses():
        if ":" not in address and not ip_address(address).is_loopback:
            return address
    logger.warning("Found no network address. Set SITE_URL to the one that other devices use.")
    return "127.0.0.1"


def own_addresses() -> list[str]:
    try:
        if sys.platform == "linux":  # There the machine's name often leads only to loopback.
            return subprocess.check_output(["hostname", "-I"], text=True).split()
        return socket.gethostbyname_ex(socket.gethostname())[2]
    except (OSError, subprocess.CalledProcessError):
        return []


def check_database() -> None:
    try:
        # Not through the pool, which would retry and then report only that it timed out.
        connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
    except connection.Database.Error as error:  # type: ignore[attr-defined]
        reason = str(error).splitlines()[0]
        raise CommandError(f"Cannot open the database: {reason}. Check DATABASE_URL.") from None


def collect_static_files() -> None:
    """Hash and compress the static files. That takes seconds, so only when they have changed."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest.hexdigest())
