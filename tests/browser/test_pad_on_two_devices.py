import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.games_played import new_game


@pytest.fixture
def path(site, ann, ben):
    return new_game(ann, ben, now=timezone.now()).get_absolute_url()


def mark(page, symbol):
    page.locator("#pad").get_by_role("button", name=symbol, exact=True).click()


def test_typing_on_during_a_slow_save_loses_nothing_from_either_device(path, open_page, ann):
    phone, laptop = open_page(ann, path), open_page(ann, path)
    held = []
    laptop.route(f"**{path}", lambda route: held.append(route), times=1)
    with laptop.expect_request(lambda request: request.method == "POST"):
        laptop.get_by_label("Notes").fill("try")
    mark(phone, "3")
    with phone.expect_response(lambda answer: "notes=" in (answer.request.post_data or "")):
        phone.get_by_label("Notes").fill("no 3")
    laptop.get_by_label("Notes").press_sequentially(" 7 next")
    held[0].continue_()

    for page in (laptop, phone):
        expect(page.get_by_label("Notes")).to_have_value("no 3\ntry 7 next")
        expect(page.locator("#pad [data-mark]")).to_have_accessible_name("3: out")


def test_taps_during_a_slow_save_show_at_once_and_outlive_the_page(path, open_page, ann):
    phone, laptop = open_page(ann, path), open_page(ann, path)
    held = []
    phone.route(f"**{path}", lambda route: held.append(route), times=1)
    for name in ("1", "2", "2: out", "2, place 3", "2, place 3: not here"):
        mark(phone, name)
    mark(laptop, "9")
    held.pop().continue_()
    for page in (phone, laptop):
        expect(page.locator("#pad [data-mark]")).to_have_text(["1", "2", "", "9"])
        expect(page.get_by_role("button", name="2, place 3: here")).to_be_visible()

    # The second tap is still waiting for the first one's answer when the page goes.
    phone.evaluate(
        """() => {
            for (const key of ["5", "6"]) document.querySelector(`[value="${key}:out"]`).click();
            location.href = "/rules/";
        }"""
    )
    expect(laptop.locator("#pad [data-mark]")).to_have_text(["1", "2", "", "5", "6", "9"])


def test_without_scripts_an_old_page_adds_to_the_pad(path, open_page, ann):
    phone, laptop = (open_page(ann, path, javascript=False) for _ in range(2))
    for page, note, symbol in ((phone, "no 3", "3"), (laptop, "no 7", "7")):
        page.get_by_label("Notes").fill(note)
        mark(page, symbol)
        expect(page.locator("#pad [data-mark]").last).to_have_accessible_name(f"{symbol}: out")

    expect(laptop.get_by_label("Notes")).to_have_value("no 3\nno 7")
    expect(laptop.locator("#pad [data-mark]")).to_have_text(["3", "7"])
