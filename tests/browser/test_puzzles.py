import re

from playwright.sync_api import expect

from games.rules import PICTURES, CodeSpace, Variant
from games.solver.puzzles import new_puzzle


def test_a_picture_puzzle_is_solved_by_taps_and_a_hint_keeps_the_pads_marks(open_page):
    page = open_page(None, "/puzzles/crack/three_pictures/1/5/", width=360)
    page.locator("#marks").get_by_role("button", name="duck", exact=True).click()
    page.get_by_role("button", name="Give me a hint").click()
    expect(page.locator("#latest-hint")).to_be_in_viewport()
    expect(page.locator(".puzzle-clues")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="duck: out")).to_be_attached()
    for symbol in new_puzzle(CodeSpace(Variant.THREE_PICTURES), 1, 5).answer:
        page.locator(".keypad").get_by_role("button", name=PICTURES[symbol]).click()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("You cracked it!")).to_be_visible()


def test_a_sheet_fills_one_page_of_a4_or_letter_and_the_key_has_its_own(open_page):
    choices = "kind=crack&variant=five_digits&level=2&per_sheet=4&copies=2&versions=1&number=1"
    page = open_page(None, f"/puzzles/sheets/print/?{choices}")
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
