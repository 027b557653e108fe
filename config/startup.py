"""What `serve` checks and prepares before it starts the web server."""

import hashlib
import os
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import connection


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
    with suppress(OSError):
        for address in socket.gethostbyname_ex(socket.gethostname())[2]:
            if not ip_address(address).is_loopback:
                return address
    raise CommandError(
        "Cannot tell which address other devices use for this one."
        " Set SITE_URL, for example to http://192.168.1.20:8000."
    )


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
