"""The turn page while the real server, or its database, is killed and started again."""

import subprocess
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from tools.drills.faults import Cluster
from tools.drills.player import Player
from tools.drills.processes import CHECKOUT, Server, bare_environment

PATIENCE = 30_000


@pytest.fixture
def own_cluster(monkeypatch):
    """A cluster and its address. Other tests may be using the one that this run was given."""
    tell_and_wait = 'printf "%s\\n" "$DATABASE_URL" "$PGDATA" "$PGBIN"; cat'
    command = [CHECKOUT / "scripts/with-postgres", "sh", "-c", tell_and_wait]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        url, data, programs = (run.stdout.readline().strip() for _ in range(3))
        monkeypatch.setenv("PGDATA", data)
        monkeypatch.setenv("PGBIN", programs)
        yield Cluster(), url


@contextmanager
def anns_turn(browser, folder, **settings):
    env = bare_environment() | {"DATA_DIR": str(folder / "data"), **settings}
    with (
        Server("--no-worker", env=env, log=folder / "log") as server,
        closing(Player(server.url)) as ann,
        closing(Player(server.url)) as ben,
        browser.new_context() as context,
    ):
        ann.sign_up("ann", "three odd words")
        ben.sign_up("ben", "three odd words")
        board = ben.accept(ann.challenge(secret="4271"), secret="5830")
        context.add_cookies(
            [{"name": key, "value": value, "url": server.url} for key, value in ann.cookies.items()]
        )
        page = context.new_page()
        page.goto(server.url + board.path)
        yield server, page


def guess_through_an_outage(page, part):
    notice, field = page.get_by_text("Reconnecting"), page.get_by_label("Your guess", exact=True)
    unsent = page.get_by_text("that was not sent")
    field.fill("12")

    part.stop()
    expect(notice).to_be_visible(timeout=PATIENCE)
    field.press_sequentially("34")
    field.press("Enter")
    expect(page.locator(".htmx-request")).to_have_count(0, timeout=PATIENCE)
    expect(notice).to_be_visible()
    expect(field).to_have_value("1234")
    part.start()

    expect(notice).to_be_hidden(timeout=PATIENCE)
    expect(field).to_have_value("1234")
    expect(unsent).to_be_visible()
    expect(field).to_be_focused()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your turn")
    field.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Waiting for ben", timeout=PATIENCE)
    expect(page.locator("#my-sheet .code")).to_have_text(["1234"])
    expect(unsent).to_be_hidden()


def test_without_a_server_the_page_says_so_keeps_what_was_typed_and_recovers(
    browser, tmp_path, spare_migrating
):
    spare_migrating(tmp_path / "data")
    with anns_turn(browser, tmp_path) as (server, page):
        guess_through_an_outage(page, server)


@pytest.mark.postgres
def test_without_a_database_the_page_says_so_keeps_what_was_typed_and_recovers(
    browser, tmp_path, own_cluster
):
    cluster, url = own_cluster
    with anns_turn(browser, tmp_path, DATABASE_URL=url) as (_, page):
        guess_through_an_outage(page, cluster)
