"""The turn page while the real server is killed and started again."""

import pytest
from playwright.sync_api import expect

from drills.player import Player
from drills.processes import Server, bare_environment


@pytest.fixture
def server(tmp_path):
    env = bare_environment() | {"DATA_DIR": str(tmp_path / "data")}
    with Server("--no-worker", env=env, log=tmp_path / "log") as server:
        yield server


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_the_page_says_it_is_reconnecting_keeps_what_was_typed_and_recovers(server, page):
    ann, ben = Player(server.url), Player(server.url)
    ann.sign_up("ann", "three odd words")
    ben.sign_up("ben", "three odd words")
    board = ben.accept(ann.challenge(secret="4271"), secret="5830")
    page.context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in ann.cookies.items()]
    )
    page.goto(server.url + board.path)
    notice, field = page.get_by_text("Reconnecting"), page.get_by_label("Your guess", exact=True)
    send = page.get_by_role("button", name="Guess", exact=True)
    field.fill("12")

    server.stop()
    expect(notice).to_be_visible(timeout=30_000)
    field.press_sequentially("34")
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        send.click()
    server.start()

    expect(notice).to_be_hidden(timeout=30_000)
    expect(field).to_have_value("1234")
    send.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Waiting for ben", timeout=30_000)
    expect(page.locator("#my-sheet .code")).to_have_text(["1234"])
    ann.close()
    ben.close()
