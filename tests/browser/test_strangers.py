"""Two strangers meet through Play someone, and finish a game on a clock of minutes."""

import re

from playwright.sync_api import expect

from games.models import Game


def ask_to_play_now(page):
    page.get_by_label("Right now").check()
    page.get_by_role("button", name="Find a game").click()


def enter(page, field, code):
    page.locator(f"[name={field}]").fill(code)
    page.locator(f"[name={field}]").press("Enter")


def test_two_strangers_meet_and_finish_a_game(open_page, assert_accessible, ann, ben):
    bens = open_page(ben, "/play/")
    anns = open_page(ann, "/play/", width=360)
    with anns.expect_request(re.compile("holds=waiting")):
        ask_to_play_now(anns)
    anns.get_by_role("button", name="Play the computer meanwhile").click()
    expect(anns.locator("#meanwhile")).to_contain_text("Keep this page open")

    bens.get_by_role("button", name="Play ann").click()
    bens.wait_for_url(re.compile("/game/"))
    anns.wait_for_url(bens.url)
    for page, secret in ((anns, "4271"), (bens, "9053")):
        enter(page, "secret", secret)

    moves = [(anns, "9053"), (bens, "1234")]
    if Game.objects.get(open_game__is_rated=True).side_of(ben).seat == 0:
        moves.reverse()
    for page, guess in moves:
        expect(page.locator("#headline")).to_have_text("Your turn")
        expect(page.get_by_role("timer").first).to_have_text(re.compile(r"2:00|1:\d\d"))
        enter(page, "guess", guess)

    expect(anns.locator("#status")).to_have_class(re.compile("won"))
    bens.get_by_role("button", name="Good game").click()
    expect(anns.get_by_role("log")).to_have_text("ben Good game")
    assert_accessible(anns)
