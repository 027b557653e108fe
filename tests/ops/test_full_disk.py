"""Every write fails in the database itself, as it does when there is no room."""

import html
import re
import shutil
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from core.full_disk import in_doubt
from games.models import Turn
from tests.factories import PASSWORD
from tests.games_played import new_game

pytestmark = pytest.mark.django_db(transaction=True)
NO_ROOM = {
    "sqlite": "CREATE TABLE never_made AS SELECT zeroblob(50000000)",
    "postgresql": "DO $$ BEGIN RAISE disk_full; END $$",
}


@contextmanager
def full_disk():
    def no_room(execute, sql, params, many, context):
        if sql.startswith(("INSERT", "UPDATE")):
            return execute(NO_ROOM[connection.vendor], None, False, context)
        return execute(sql, params, many, context)

    def limit_pages(count):
        if connection.vendor == "sqlite":
            connection.cursor().execute(f"PRAGMA max_page_count = {count}")

    limit_pages(1)  # That is, no more than it has.
    try:
        with connection.execute_wrapper(no_room):
            yield
    finally:
        limit_pages(2**30)


@pytest.fixture
def browser():
    yield Client(raise_request_exception=False)
    in_doubt.clear()


def hidden_fields(page):
    found = re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_a_guess_is_kept_on_the_page_and_can_be_sent_again(browser, ann, ben):
    game = new_game(ann, ben, now=timezone.now())
    browser.force_login(ann)
    fields = {"form": "guess", "turn": "1", "guess": "1234", "extra": '"><b>'}
    with full_disk():
        page = browser.post(game.get_absolute_url(), fields)
    assert (page.status_code, page["X-Problem"]) == (503, "disk-full")
    assert "no-store" in page["Cache-Control"]
    assert hidden_fields(page) == fields

    assert browser.post(game.get_absolute_url(), hidden_fields(page)).status_code == 302
    assert Turn.objects.get().guess == "1234"


def test_a_right_password_is_not_called_too_many_tries_or_shown(browser, ann):
    with full_disk():
        page = browser.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert page.status_code == 503
    assert "Its disk is full" in page.text
    assert PASSWORD not in page.text


def test_the_health_check_says_so_until_there_is_room(browser, ann):
    with full_disk():
        browser.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
        report = browser.get("/healthz")
    assert (report.status_code, report.json()) == (503, {"status": "down", "database": "disk full"})
    assert browser.get("/healthz").json()["database"] == "ok"


def test_sqlites_disk_is_known_to_be_full_before_anyone_is_refused(browser, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    expected = "disk full" if connection.vendor == "sqlite" else "ok"
    assert browser.get("/healthz").json()["database"] == expected
