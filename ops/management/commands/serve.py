import os
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from accounts import first_admin
from ops import environment, network, served_address, startup, tether
from ops.backups.pruning import AUTOMATIC_ONES_LAST
from ops.demo import tour
from ops.supervisor import supervise
from ops.timekeeper import keeping_time
from ops.web_server import allow_many_connections, web_server_command

# Left to tune itself, glibc keeps the 19 MB that checking a password takes, once for every thread.
ALLOCATOR_SETTINGS = {
    "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(4 << 20),
}


class Command(BaseCommand):
    help = "Migrate the database, then run the web server and the worker until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="when workers run elsewhere")
        parser.add_argument("--demo", action="store_true", help="a throwaway site to look around")

    def handle(
        self, *args: Any, host: str, port: int, no_worker: bool, demo: bool, **options: Any
    ) -> None:
        if demo and not getattr(settings, "IS_DEMO", False):
            raise CommandError("The demo has its own settings. Run `manage.py serve --demo`.")
        address = network.free_address(host, port)
        startup.check_database()
        self.say("Getting ready...")
        with startup.one_server_at_a_time():
            if backup := startup.back_up_before_migrating():
                self.say(f"The database needs upgrading. It is backed up in {backup}")
                self.say(f"That file is kept for {AUTOMATIC_ONES_LAST.days} days.")
            startup.migrate()
            startup.clear_away_erased_data()
            if not demo:
                startup.collect_static_files()

        people = tour.build(timezone.now()) if demo else []
        self.announce(address, port, demo=demo)
        if settings.SIGNUP_NEEDS_INVITATION and not ip_address(address).is_loopback:
            self.say(
                "Only this machine and people with an invitation link can sign up."
                " SIGNUP_OPEN=yes lets in the whole network."
            )
        if demo:
            self.say("\n".join(tour.guide(people)))
        if token := first_admin.issue_token():
            link = settings.SITE_URL + reverse("accounts:first_admin", args=[token])
            self.say(f"There is no administrator yet. This link makes one, once:\n  {link}")
        commands = {"web server": web_server_command(address, port, allow_many_connections())}
        if not no_worker:
            commands["worker"] = tether.command("ops", "worker")
            if demo:
                self.say("The demo sends no mail. It is printed here.")
            elif not environment.text("EMAIL_URL"):
                self.say("EMAIL_URL is not set, so mail is printed here.")

        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        with keeping_time(address, port):
            supervise(commands, env=child_environment())

    def announce(self, address: str, port: int, *, demo: bool = False) -> None:
        """Settle the address that mail and login cards will carry, and say what it is."""
        given = environment.text("SITE_URL")
        urls = [settings.SITE_URL] if given else network.served_urls(address, port)
        settings.SITE_URL = urls[0] if urls else f"http://127.0.0.1:{port}"
        with suppress(OSError):  # On a full disk the site must still start, to say so.
            served_address.note()
        self.say(f"Bulls and Cows is at {settings.SITE_URL}/ (Ctrl-C stops it)")
        if not urls:
            self.say("This machine is on no network. Join one, then start the site again.")
        elif others := " or ".join(urls[1:]):
            remedy = "give --host the address in" if demo else "set SITE_URL to"
            self.say(f"If other devices cannot open that, {remedy} {others}")

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def child_environment() -> dict[str, str]:
    import_path = filter(None, [str(settings.BASE_DIR), os.environ.get("PYTHONPATH")])
    inherited = ALLOCATOR_SETTINGS | dict(os.environ)
    if connection.vendor == "sqlite" and environment.text("DATABASE_URL"):
        # The web server runs in another folder, where a relative path would name another file.
        inherited["DATABASE_URL"] = f"sqlite:///{quote(connection.settings_dict['NAME'])}"
    return inherited | {
        "SITE_URL": settings.SITE_URL,
        "DATA_DIR": str(settings.DATA_DIR),
        "PYTHONPATH": os.pathsep.join(import_path),
        "PYTHONUNBUFFERED": "1",
    }
