"""Play on a throwaway site while its parts are killed, then check that nothing was lost.

Run it with `scripts/drill`. docs/performance.md gives the method and the result.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from threading import Event
from typing import Protocol

import django

from tools.drills.mailbox import Mailbox
from tools.drills.player import Player
from tools.drills.processes import MANAGE, Process, Server, bare_environment, wait_for
from tools.drills.traffic import Ledger, Pair

PAIRS = 6
PASSWORD = "three odd words"
TIMES_EACH_FAULT = {"postgres": 2, "sqlite": 4}
DOWN_SECONDS = 3
MAIL_SECONDS = 300  # A dead worker's lease lasts 45, and failed mail waits 30, then 60, then 120.
LIMIT_SECONDS = 900


class Part(Protocol):
    def start(self) -> None: ...
    def stop(self) -> None: ...


class Cluster:
    """The one that `scripts/with-postgres` made for this run, and never any other."""

    def __init__(self) -> None:
        self._folder = Path(os.environ.get("PGDATA", "")).parent
        if not self._folder.name.startswith("bulls-and-cows-postgres."):
            sys.exit("The drill crashes its database, so run it through scripts/drill.")

    def start(self) -> None:
        self._control("start", "--log=log")

    def stop(self) -> None:
        self._control("stop", "--mode=immediate")  # No checkpoint: it starts as after a crash.

    def _control(self, *arguments: str) -> None:
        as_owner = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []
        command = [*as_owner, f"{os.environ['PGBIN']}/pg_ctl", "--wait", *arguments]
        subprocess.run(command, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


def main() -> None:
    parser = ArgumentParser(prog="scripts/drill", description=__doc__)
    parser.add_argument("database", choices=TIMES_EACH_FAULT)
    parser.add_argument("--moves", type=int, default=1000, help="at least this many")
    parser.add_argument(
        "--careless",
        action="store_true",
        help="PostgreSQL acknowledges commits before writing them, so the drill should fail",
    )
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("The drill was stopped."))
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("The drill ran out of time."))
    signal.alarm(LIMIT_SECONDS)

    folder = Path(tempfile.mkdtemp(prefix="bulls-and-cows-drill-"))
    print(f"The logs are in {folder}, which is kept unless the drill passes.", flush=True)
    with ExitStack() as stack:
        mailbox = Mailbox()
        mailbox.start()
        stack.callback(mailbox.stop)
        env = bare_environment() | {
            "DATA_DIR": str(folder / "data"),
            "EMAIL_URL": mailbox.url,
            "TURN_MAIL_DELAY": "0",
        }
        if options.careless:
            env["PGOPTIONS"] = "-c synchronous_commit=off"
        parts = start_site(stack, options.database, env, folder) | {"mail server": mailbox}
        urls = [part.url for part in parts.values() if isinstance(part, Server)]
        ledger = Ledger()
        pairs = [
            Pair([join(f"{name}{n}", urls[0], mailbox) for name in ("ann", "ben")], urls, ledger, n)
            for n in range(2, PAIRS + 2)
        ]
        faults = list(parts.items()) * TIMES_EACH_FAULT[options.database]
        play_through(faults, pairs, ledger, moves=options.moves)
        problems = audit(ledger, mailbox, env)
    if problems:
        sys.exit("\n".join([*problems, f"FAILED: {len(problems)} problems"]))
    shutil.rmtree(folder)
    print("Passed")


def start_site(
    stack: ExitStack, database: str, env: dict[str, str], folder: Path
) -> dict[str, Part]:
    if database == "sqlite":
        return {"server": stack.enter_context(Server(env=env, log=folder / "server.log"))}
    cluster = Cluster()
    env["DATABASE_URL"] = os.environ["DATABASE_URL"]
    parts: dict[str, Part] = {}
    for name in "AB":
        server = Server("--no-worker", env=env, log=folder / f"web-{name}.log")
        worker = Process([*MANAGE, "worker"], env=env, log=folder / f"worker-{name}.log")
        parts[f"web server {name}"] = stack.enter_context(server)
        parts[f"worker {name}"] = stack.enter_context(worker)
    return parts | {"database": cluster}


def join(name: str, url: str, mailbox: Mailbox) -> Player:
    """Game mail goes only to a confirmed address."""
    player, address = Player(url), f"{name}@example.org"
    player.sign_up(name, PASSWORD, address)
    wait_for(partial(mailbox.confirmation_path, address), f"the mail to {address}")
    player.submit(mailbox.confirmation_path(address) or "", {})
    return player


def play_through(
    faults: list[tuple[str, Part]], pairs: list[Pair], ledger: Ledger, *, moves: int
) -> None:
    stop, between_faults = Event(), moves // (len(faults) + 1) + 1

    def play_on() -> None:
        target = len(ledger.moves) + between_faults
        wait_for(lambda: len(ledger.moves) >= target, f"{between_faults} more moves")

    with ThreadPoolExecutor(len(pairs)) as pool:
        playing = [pool.submit(pair.play_until, stop) for pair in pairs]
        try:
            for name, part in faults:
                play_on()
                print(f"{len(ledger.moves):5} moves: stopping the {name}", flush=True)
                part.stop()
                time.sleep(DOWN_SECONDS)
                part.start()
            play_on()
        except TimeoutError as stall:
            ledger.surprises.append(f"Play did not go on. {stall}")
        finally:
            stop.set()
        for pair in playing:
            pair.result()


def audit(ledger: Ledger, mailbox: Mailbox, env: Mapping[str, str]) -> list[str]:
    os.environ.clear()
    os.environ.update(env, DJANGO_SETTINGS_MODULE="config.settings")
    django.setup()
    # Models can be imported only now that the settings name the drill's database.
    from games.models import Game
    from notifications.models import OutgoingMail
    from tools.drills import checks

    print("Waiting for the workers to empty the outbox...", flush=True)
    deadline = time.monotonic() + MAIL_SECONDS
    while OutgoingMail.objects.waiting().exists() and time.monotonic() < deadline:
        time.sleep(1)
    arrived = mailbox.message_ids()
    print(
        f"Moves: {len(ledger.moves)}, in {Game.objects.count()} games\n"
        f"Requests that got no answer, and streams lost: {len(ledger.unanswered)}\n"
        f"Moves taken without an answer, and sent again: {len(ledger.taken_unanswered)}\n"
        f"Mails: {len(set(arrived))}, and {len(arrived) - len(set(arrived))} repeats"
    )
    return [
        *ledger.surprises,
        *checks.moves_are_stored_once(ledger.moves),
        *checks.games_are_legal(),
        *checks.due_mail_has_arrived(set(arrived)),
    ]


if __name__ == "__main__":
    main()
