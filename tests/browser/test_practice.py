"""A newcomer's first games: the welcome page, then the computer, a hint and the review."""

import pytest
from playwright.sync_api import expect

from games.practice import trial
from games.services import starting


@pytest.fixture(autouse=True)
def the_computer_hides_4271(monkeypatch):
    monkeypatch.setattr(starting, "pick_secret", lambda space: "4271")
    monkeypatch.setattr(trial, "secret_from", lambda seed, space: "4271")


def send_guess(page, text):
    field = page.locator("[name=guess]")
    field.fill(text)
    field.press("Enter")
    expect(page.locator("main .code", has_text=text).first).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_visitor_plays_on_the_welcome_page(open_page, assert_accessible, javascript):
    page = open_page(None, "/", width=360, javascript=javascript)

    send_guess(page, "5689")
    expect(page.get_by_label("Guess 2")).to_have_value("")
    page.get_by_role("button", name="How many codes are left?").click()
    page.get_by_role("button", name="What can I work out?").click()
    expect(page.locator("#hint-text")).to_contain_text("5, 6, 8 and 9 are not in the secret.")
    if javascript:
        # axe takes a button that has scrolled half under the header to be too small.
        page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
        assert_accessible(page)
    send_guess(page, "4271")

    expect(page.get_by_text("You cracked it in 2 guesses!")).to_be_visible()


def test_a_player_practises_takes_a_hint_and_reviews(open_page, assert_accessible, ann):
    page = open_page(ann, "/")
    page.get_by_role("link", name="Practice").first.click()
    assert_accessible(page)
    page.get_by_role("button", name="Start the game").click()
    page.get_by_label("Your secret").fill("9053")
    page.get_by_role("button", name="Lock my secret").click()

    send_guess(page, "5689")
    page.get_by_role("button", name="How many codes are left?").click()
    expect(page.locator("#hint-text")).to_have_text("300 codes are possible.")
    send_guess(page, "5612")
    expect(page.locator("#hint-text")).to_be_empty()
    send_guess(page, "4271")
    page.get_by_role("link", name="Review the game").click()

    second_guess = page.locator(".reviewed-turns > li").nth(1)
    expect(second_guess).to_contain_text("Useful test")
    expect(second_guess).to_contain_text("The clue to guess 1 showed that this was not the secret")
    expect(page.get_by_role("img", name="Codes left: 4,536 at the start")).to_have_count(2)
    assert_accessible(page)
