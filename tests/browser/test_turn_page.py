"""The turn page in a browser: the keypad, live news, the pad, and life without scripts."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import rules
from games.models import Side, Turn
from games.services import moves
from games.services.starting import Entrant, start_game
from tests.browser.tabs import show


@pytest.fixture
def start(site, ann, ben):
    """Ann, who goes first, hides 5093. Ben hides 4271."""

    def start(secrets=("5093", "4271"), **options):
        return start_game(
            options=rules.Options(**options),
            first=Entrant([ann], secret=secrets[0]),
            second=Entrant([ben], secret=secrets[1]),
            now=timezone.now(),
        )

    return start


def guess(game, player, text, number=1):
    moves.make_guess(game_id=game.pk, player=player, text=text, number=number, now=timezone.now())


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def saves(field):
    return lambda response: f"{field}=" in (response.request.post_data or "")


def test_their_move_arrives_without_disturbing_me(start, open_page, ann, ben):
    game = start()
    page = open_page(ben, game.get_absolute_url())
    expect(page.get_by_text("4271")).to_be_hidden()
    page.get_by_text("My secret").click()
    page.get_by_label("Plan your next guess").press_sequentially("56")

    guess(game, ann, "1234")

    expect(page.locator("#news")).to_have_text("ann guessed 1 2 3 4: 1 bull, 2 cows. Your turn.")
    expect(page).to_have_title("(1) Your turn · Bulls and Cows")
    expect(page.get_by_text("4271")).to_be_visible()
    page.keyboard.type("78\n")
    expect(page.locator("#my-sheet li")).to_have_text("1 5678 1 bull, 0 cows")
    expect(page.locator("#guess")).to_have_value("")
    expect(page).to_have_title("Waiting for ann · Bulls and Cows")


def test_keypad_on_a_phone_keeps_a_refused_guess(start, open_page, assert_accessible, ann):
    page = open_page(ann, start().get_absolute_url(), width=360, has_touch=True, is_mobile=True)
    keypad = page.get_by_role("group", name="Keypad")
    for key in "12339":
        button(keypad, key).tap()
    expect(page.locator("#guess")).not_to_be_focused()

    button(page, "Guess").tap()

    expect(page.get_by_role("alert")).to_have_text("You used 3 twice. Pick four different digits.")
    expect(page.locator("#guess")).to_have_value("1233")
    assert_accessible(page)
    button(keypad, "Rub out").tap()
    button(keypad, "4").tap()
    button(page, "Guess").tap()
    expect(page.locator("#my-sheet li")).to_have_text("1 1234 1 bull, 2 cows")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_pad_saves_itself_and_never_holds_up_a_guess(start, open_page, assert_accessible, ann):
    page = open_page(ann, start().get_absolute_url())
    pad = page.locator("#pad")
    button(pad, "3").dblclick()
    expect(button(pad, "3: in")).to_be_visible()
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect(button(pad, "4, place 2: not here")).to_be_focused()
    expect(pad.locator("button:not([tabindex='-1'])")).to_have_count(1)
    page.get_by_label("Your guess").fill("1234")

    with page.expect_response(lambda response: "notes=" in (response.request.post_data or "")):
        page.get_by_label("Notes").fill("Try 7 next")
        button(page, "Guess").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("Waiting for ben")
    expect(page.get_by_label("Notes")).to_have_value("Try 7 next")
    assert_accessible(page)
    page.reload()
    expect(page.get_by_label("Notes")).to_have_value("Try 7 next")
    assert Side.objects.get(seat=0).pad_marks == {"3": "in", "4@2": "not_here"}


def test_losing_the_server_loses_nothing_typed(start, open_page, browser_errors, ann):
    game = start()
    page = open_page(ann, game.get_absolute_url())
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: request.method == "POST"):
        page.get_by_label("Notes").fill("Written offline")
    with page.expect_event("requestfailed", lambda request: "mark=" in (request.post_data or "")):
        button(page.locator("#pad"), "7").click()
    page.get_by_label("Your guess").fill("1234")
    with page.expect_event("requestfailed", lambda request: "guess=" in (request.post_data or "")):
        button(page, "Guess").click()
    expect(page.get_by_text("Reconnecting")).to_be_visible()

    with page.expect_response(saves("notes")), page.expect_response(saves("mark")):
        page.context.set_offline(False)

    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(page.get_by_label("Your guess")).to_have_value("1234")
    side = Side.objects.get(game=game, seat=0)
    assert (side.pad_notes, side.pad_marks) == ("Written offline", {"7": "out"})
    expected = ("ERR_INTERNET_DISCONNECTED", "htmx:afterRequest", "htmx:sendError")
    browser_errors[:] = [e for e in browser_errors if not any(text in e for text in expected)]


def test_an_expired_sign_in_leads_to_the_sign_in_page(start, open_page, ann):
    game = start()
    page = open_page(ann, path := game.get_absolute_url())
    page.context.clear_cookies()
    guess(game, ann, "1234")
    page.wait_for_url(lambda url: url.endswith(f"/accounts/login/?next={path}"))
    expect(page.locator("#board")).to_have_count(0)


def test_a_page_told_to_poll_slows_when_idle_and_stops_in_a_hidden_tab(start, open_page, ann):
    page = open_page(ann)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    # Answering in the page keeps real network time out of the simulated minutes.
    page.add_init_script(
        """window.fetch = async () => {
            window.polls += 1;
            const pieces = [{done: true}, {value: new TextEncoder().encode("data: poll\\n\\n")}];
            return {
                ok: true,
                status: 200,
                headers: new Headers({"Content-Type": "text/event-stream"}),
                body: {getReader: () => ({read: async () => pieces.pop()})},
            };
        }"""
    )
    page.goto(start().get_absolute_url())

    def polls_in(seconds):
        page.evaluate("window.polls = 0")
        page.clock.run_for(seconds * 1000)
        return page.evaluate("window.polls")

    assert polls_in(60) == 40
    page.clock.fast_forward("04:00")
    assert polls_in(60) == 12
    page.clock.fast_forward("15:00")
    assert polls_in(60) == 3
    show(page, False)
    assert polls_in(60) == 0
    show(page, True)
    assert page.evaluate("window.polls") == 1


def test_counting_leads_straight_to_my_guess(start, open_page, assert_accessible, ann, ben):
    game = start(by_hand=True)
    guess(game, ann, "1234")
    page = open_page(ben, game.get_absolute_url(), width=360)
    page.get_by_role("group", name="Bulls").get_by_label("3").check()
    page.get_by_role("group", name="Cows").get_by_label("1").check()
    button(page, "Confirm this count").click()
    expect(page.get_by_role("alert")).to_contain_text("3 bulls, 1 cow cannot happen")
    assert_accessible(page)

    page.get_by_role("group", name="Bulls").get_by_label("1").check()
    page.get_by_role("group", name="Cows").get_by_label("2").check()
    button(page, "Confirm this count").click()

    expect(page.locator("#their-sheet li")).to_contain_text("1 1234 1 bull, 2 cows")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    page.keyboard.type("5678\n")
    expect(page.locator("#my-sheet li")).to_have_text("1 5678 Not counted yet")


def test_struck_turns_stay_crossed_out(start, open_page, assert_accessible, ann, ben):
    game = start()
    guess(game, ann, "1234")
    guess(game, ben, "1356")
    guess(game, ann, "5678", number=2)
    turns = Turn.objects.filter(game=game)
    turns.filter(guess="1234").update(cows=1, corrected_bulls=1, corrected_cows=2)
    turns.filter(guess="5678").update(struck_at=timezone.now())

    page = open_page(ann, game.get_absolute_url(), width=360)

    expect(page.locator("#my-sheet li")).to_have_text(
        [
            "1 1234 1 bull, 2 cows Corrected. First counted as 1 bull, 1 cow.",
            "5678 1 bull, 0 cows Struck out by a ruling",
        ]
    )
    expect(page.get_by_text("5678", exact=True)).to_have_css("text-decoration-line", "line-through")
    assert_accessible(page)


def test_a_word_game_from_secret_to_ending(start, open_page, assert_accessible, ann):
    game = start(secrets=("", "fish"), variant=rules.Variant.WORDS, instant_win=True)
    page = open_page(ann, game.get_absolute_url())
    assert_accessible(page)
    for key in "bear":
        button(page.get_by_role("group", name="Keypad"), key).click()
    page.keyboard.press("Enter")
    page.get_by_label("Your guess").fill("Fish")
    button(page, "Guess").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("You won!")
    expect(page.locator(".secrets dd")).to_have_text(["fish", "bear"])
    assert_accessible(page)


def test_everything_works_without_javascript(start, open_page, ann, ben):
    game = start(by_hand=True)
    page = open_page(ben, game.get_absolute_url(), javascript=False)
    guess(game, ann, "1234")
    page.get_by_role("link", name="Check for news").click()
    page.get_by_role("group", name="Bulls").get_by_label("1").check()
    page.get_by_role("group", name="Cows").get_by_label("2").check()
    button(page, "Confirm this count").click()
    expect(page.get_by_role("group", name="Keypad")).to_be_hidden()
    page.get_by_label("Your guess").fill("5678")
    button(page, "Guess").click()
    page.get_by_label("Notes").fill("Kept by a mark")
    button(page.locator("#pad"), "7").click()
    expect(button(page.locator("#pad"), "7: out")).to_be_visible()
    expect(page.get_by_label("Notes")).to_have_value("Kept by a mark")
    page.get_by_text("My secret").click()
    expect(page.get_by_text("4271")).to_be_visible()
    page.get_by_text("Resign", exact=True).click()
    button(page, "Yes, I resign").click()
    expect(page.locator(".secrets dd")).to_have_text(["5093", "4271"])


def test_rules_and_error_pages_are_accessible(open_page, assert_accessible):
    page = open_page(None, "/rules/", width=360)
    assert_accessible(page)
    page.goto("/no-such-page/")
    page.get_by_text("Menu").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert_accessible(page)
