"""Filling a new database, then writing it out with the record of what it holds."""

import json
import lzma
import sys
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import first_admin
from games.models import Game
from games.rules import Variant
from notifications.unsubscribing import link_for_user
from ops import startup
from ops.backups import saving
from ops.demo import tour
from ops.demo.people import Person
from schools.cards.services import code_of
from schools.models import Pupil
from tools.release_fixture import extras, promises, reading

# Libraries make these, and the site's settings leave them unused.
NEVER_WRITTEN = {"account_emailconfirmation", "django_session"}
NEVER_WRITTEN |= {"socialaccount_socialapp", "socialaccount_socialtoken"}
NEVER_WRITTEN |= {"notifications_unboundlink"}  # Only the upgrade from 1.0 fills it.


def store(folder: Path) -> None:
    now = timezone.now().replace(microsecond=123_456)
    startup.migrate()
    first_admin.issue_token()
    people = tour.build(now) + extras.add(now)
    record = _record(people, now)
    if empty := {table for table, rows in record["rows"].items() if not rows} - NEVER_WRITTEN:
        sys.exit(f"Give these tables rows in extras.py: {', '.join(sorted(empty))}.")

    backup = saving.save_in(saving.usual_folder(), now=now)
    compact = Path(settings.DATA_DIR) / "compact.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(compact)])
    database = compact.read_bytes()
    for place in (settings.BASE_DIR, settings.DATA_DIR):
        if f"{place}/".encode() in database:
            sys.exit(f"The database mentions {place}, a path of this machine.")

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "db.sqlite3.xz").write_bytes(lzma.compress(database))
    (folder / "backup.zip").write_bytes(backup.read_bytes())
    _write(folder / "record.json", record)
    _write(folder / "migrations.json", promises.migration_checksums())
    _write(folder / "names.json", promises.public_names())


def _write(path: Path, values: dict[str, Any]) -> None:
    path.write_text(f"{json.dumps(values, indent=1, ensure_ascii=False)}\n", "utf-8")


def _record(people: list[Person], now: datetime) -> dict[str, Any]:
    maya = next(person.user for person in people if person.user.username == "maya")
    browser = Client()
    browser.force_login(maya)
    classic = Game.objects.live().filter(variant=Variant.CLASSIC)
    live = classic.get(side__spokesperson=maya, side__team_name="")
    return {
        "made_at": now.isoformat(),
        "secret_key": settings.SECRET_KEY,
        "people": [_person(person) for person in people],
        "cards": {code_of(pupil): pupil.name for pupil in Pupil.objects.current()},
        "session": {"username": maya.username, "key": browser.session.session_key},
        "unsubscribe_link": urlsplit(link_for_user(maya)).path,
        "ending": {
            "path": live.get_absolute_url(),
            "moves": [
                {"username": "maya", "turn": 4, "guess": "9053"},
                {"username": "theo", "turn": 4, "guess": "7816"},
            ],
            "result": "first_wins cracked",
        },
        "rows": reading.row_counts(),
        **{subject: read() for subject, read in reading.SUBJECTS.items()},
    }


def _person(person: Person) -> dict[str, Any]:
    user = person.user
    pages = ["/", *person.pages.values()]
    if user.is_pupil:
        return {"card": person.password, "pages": pages}
    for game in Game.objects.filter(side__spokesperson=user).order_by("started_at"):
        pages.append(game.get_absolute_url())
        if game.is_over:
            pages.append(reverse("games:review", args=[game.pk]))
        if game.cases.exists():
            pages.append(reverse("disputes:record", args=[game.pk]))
    return {"username": user.username, "password": person.password, "pages": sorted(set(pages))}
