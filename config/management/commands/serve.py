import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection
from django.urls import reverse

from accounts import first_admin
from config import environment, startup
from config.supervisor import supervise


class Command(BaseCommand):
    help = "Migrate the database, then run the web server and the worker until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = startup.free_address(host, port)
        if not environment.text("SITE_URL"):
            settings.SITE_URL = startup.served_url(address, port)
        startup.check_database()
        self.say("Getting ready...")
        call_command("migrate", interactive=False, verbosity=0)
        startup.collect_static_files()

        self.say(f"Bulls and Cows is at {settings.SITE_URL}/ (Ctrl-C stops it)")
        if token := first_admin.issue_token():
            link = settings.SITE_URL + reverse("accounts:first_admin", args=[token])
            self.say(f"There is no administrator yet. This link makes one, once:\n  {link}")
        if not environment.text("EMAIL_URL"):
            self.say("EMAIL_URL is not set, so mail is printed here.")

        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        supervise(
            {
                "web server": web_server_command(address, port),
                "worker": [sys.executable, "-P", "-m", "config", "worker"],
            },
            env=child_environment(),
        )

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def web_server_command(address: str, port: int) -> list[str]:
    return [
        *(sys.executable, "-P", "-m", "granian", "config.wsgi:application"),
        "--interface=wsgi",
        f"--host={address}",
        f"--port={port}",
        f"--working-dir={settings.BASE_DIR}",
        f"--workers={settings.WEB_PROCESSES}",
        f"--blocking-threads={settings.WEB_THREADS}",
        # This counts open connections, and every open tab keeps one.
        "--backpressure=2048",
        "--respawn-failed-workers",
        "--workers-kill-timeout=5",
        "--log-level=error",
    ]


def child_environment() -> dict[str, str]:
    import_path = filter(None, [str(settings.BASE_DIR), os.environ.get("PYTHONPATH")])
    return os.environ | {
        "SITE_URL": settings.SITE_URL,
        "DATA_DIR": str(settings.DATA_DIR),
        "PYTHONPATH": os.pathsep.join(import_path),
        "PYTHONUNBUFFERED": "1",
    }
