"""Each folder here is a site as a release left it. Today's code must open it, and read it whole."""

import json
import lzma
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from io import StringIO
from pathlib import Path

import pytest
import time_machine
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.settings import PASSWORD_HASHERS
from games.models import Turn
from notifications.models import OutgoingMail
from ops import startup, worker
from ops.backups import schema
from schools.models import LeagueInvitation, Post, Retention
from tools.drills.processes import CHECKOUT, bare_environment
from tools.release_fixture import reading

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/record.json"))
# Django adds to these whenever a release adds a model.
GROWING = {"auth_permission", "django_content_type"}
# A restore tells open pages, and has teachers warned afresh before anything is erased.
CHANGED_BY_A_RESTORE = {"core_change", "schools_erasurewarning", "schools_erasurewarning_pupils"}
RENAMED = {"games_panel": "games_organisation", "games_panel_referees": "games_organisation_staff"}


def upgrade_in_place(folder, tmp_path):
    (copy := tmp_path / "old.sqlite3").write_bytes(
        lzma.decompress((folder / "db.sqlite3.xz").read_bytes())
    )
    connection.ensure_connection()
    with closing(sqlite3.connect(copy)) as old:
        old.backup(connection.connection)
    ContentType.objects.clear_cache()
    startup.back_up_before_migrating()
    startup.migrate()


def restore_backup(folder, tmp_path):
    """Into an empty database, as on a new machine."""
    with connection.constraint_checks_disabled():
        schema.drop(schema.applied())
    call_command("restore", folder / "backup.zip", stdout=StringIO())


WAYS = [restore_backup, *([upgrade_in_place] if connection.vendor == "sqlite" else [])]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(params=WAYS)
def way(request):
    return request.param


@pytest.fixture
def record(way, folder, transactional_db, settings, tmp_path):
    """What the release wrote down. Its site is in the database, and the clock is at its time."""
    record = json.loads((folder / "record.json").read_text("utf-8"))
    settings.DATA_DIR, settings.SECRET_KEY = tmp_path, record["secret_key"]
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    with time_machine.travel(datetime.fromisoformat(record["made_at"])):
        way(folder, tmp_path)
        yield record


def test_a_releases_site_is_whole_and_goes_on(record, way, folder, settings, mailoutbox, caplog):
    """One test, because opening the site takes longer than all that is asked of it."""
    assert not schema.pending()
    counts = reading.row_counts()
    changing = GROWING | (CHANGED_BY_A_RESTORE if way is restore_backup else set())
    kept = {table: rows for table, rows in record["rows"].items() if table not in changing}
    assert {table: counts.get(RENAMED.get(table, table)) for table in kept} == kept
    for subject in reading.SUBJECTS.keys() & record.keys():
        assert reading.SUBJECTS[subject]() == record[subject]
    if folder.name == "1.0":  # It had no leads, so every teacher becomes one.
        assert set(Post.objects.values_list("is_lead", flat=True)) == {True}

    browsers = {person.get("username"): open_pages_of(person) for person in record["people"]}
    for code, name in record["cards"].items():
        assert name in Client().post("/card/", {"code": code}).text
    returning = Client()
    returning.cookies[settings.SESSION_COOKIE_NAME] = record["session"]["key"]
    assert returning.get("/").wsgi_request.user.username == record["session"]["username"]
    assert Client().get(record["unsubscribe_link"]).status_code == 200
    invitation = LeagueInvitation.objects.earliest("pk").get_absolute_url()
    assert "Accept the invitation" in returning.get(invitation).text

    assert OutgoingMail.objects.filter(status="waiting").exists()
    worker.run_once(datetime.fromisoformat(record["made_at"]))
    assert mailoutbox
    if "schools_retention" not in record["rows"]:  # Its periods start with this round.
        starts = Retention.objects.values_list("counts_from", flat=True)
        assert set(starts) == {datetime.fromisoformat(record["made_at"])}
    assert [line.getMessage() for line in caplog.records if line.levelname == "ERROR"] == []

    ending = record["ending"]
    for move in ending["moves"]:
        fields = {"form": "guess", "turn": move["turn"], "guess": move["guess"]}
        assert browsers[move["username"]].post(ending["path"], fields).status_code == 302
    assert reading.games()[ending["path"].split("/")[2]]["result"] == ending["result"]


def open_pages_of(person):
    browser = Client()
    if "card" in person:
        answer = browser.post("/card/", {"code": person["card"], "confirm": ""})
    else:
        fields = {"login": person["username"], "password": person["password"]}
        answer = browser.post("/accounts/login/", fields)
    assert (answer.status_code, answer.get("Location")) == (302, "/")
    pages = {path: browser.get(path) for path in person["pages"]}
    assert {path: page.status_code for path, page in pages.items()} == dict.fromkeys(pages, 200)
    for path, page in pages.items():
        if path.startswith("/game/") and path.endswith("/review/"):
            for turn in Turn.objects.filter(game=path.split("/")[2]):
                assert f">{turn.guess}<" in page.text
    return browser


def test_this_versions_fixture_exists_and_is_not_overwritten_unasked():
    before = [(folder / "record.json").read_bytes() for folder in RELEASES]
    run = subprocess.run(
        [sys.executable, "-m", "tools.release_fixture"],
        cwd=CHECKOUT,
        env=bare_environment(),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert run.stderr.endswith("is not released, add --replace.\n")
    assert [(folder / "record.json").read_bytes() for folder in RELEASES] == before
