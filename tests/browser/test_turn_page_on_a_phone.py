"""What is in sight at turn 7, measured in a browser."""

from random import Random

from django.utils import timezone

from games.practice import trial
from games.rules import CodeSpace, Variant
from tests.games_played import guess, new_game, play

# Those that are whole inside everything that clips them and, if asked, inside the screen.
WHOLE = """(elements, onScreen) => elements.filter((element) => {
    const box = element.getBoundingClientRect();
    const frames = [new DOMRect(0, onScreen ? 0 : -1e6, innerWidth, onScreen ? innerHeight : 2e6)];
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
        const clips = getComputedStyle(outer).overflow !== "visible";
        if (clips) frames.push(outer.getBoundingClientRect());
    }
    return box.width > 0 && frames.every((frame) =>
        box.left > frame.left - 1 && box.right < frame.right + 1
        && box.top > frame.top - 1 && box.bottom < frame.bottom + 1);
})"""
ROUNDS_IN_SIGHT = f"rows => ({WHOLE})(rows, true).map(row => row.firstElementChild.textContent)"
CUT_OFF = f"(all, onScreen) => all.length - ({WHOLE})(all, onScreen).length"
NARROWEST = "all => Math.min(...all.flatMap(each => [each.offsetWidth, each.offsetHeight]))"


def at_turn_seven(ann, ben, variant):
    codes = Random(2).sample(CodeSpace(variant).everyday_codes(), 14)
    now = timezone.now()
    return play(
        new_game(ann, ben, secrets=codes[:2], now=now, variant=variant), *codes[2:], now=now
    )


def test_clues_keypad_and_pad_share_the_screen_and_large_text_hides_no_clue(open_page, ann, ben):
    page = open_page(ann, has_touch=True)
    controls = page.locator("#guess, #tools button, #marks button")
    for variant in (Variant.FOUR_PICTURES, Variant.CLASSIC, Variant.FIVE_DIGITS, Variant.WORDS):
        page.goto(at_turn_seven(ann, ben, variant).get_absolute_url())
        page.evaluate("document.documentElement.classList.add('has-voice')")  # Shows its button.
        page.evaluate("document.fonts.ready")
        for width, height in ((360, 640), (390, 664)):
            page.set_viewport_size({"width": width, "height": height})
            rounds = "".join(page.locator("#my-sheet li").evaluate_all(ROUNDS_IN_SIGHT))
            assert rounds.endswith("456" if variant == Variant.WORDS else "123456"), variant
            assert controls.evaluate_all(CUT_OFF, True) == 0, variant
            assert controls.evaluate_all(NARROWEST) >= 24, variant

        page.set_viewport_size({"width": 360, "height": 640})
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, variant
        pieces = page.locator(".turns :is(.code, .symbol, .bulls, .cows, .herd-clue > *)")
        assert pieces.count() >= 36
        assert pieces.evaluate_all(CUT_OFF, False) == 0, variant
        assert controls.evaluate_all(CUT_OFF, False) == 0, variant


SPILLING = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).length"


def test_large_text_keeps_symbols_in_their_places_when_counting_and_learning(open_page, ann, ben):
    now = timezone.now()
    options = {"variant": Variant.FOUR_PICTURES, "by_hand": True}
    game = new_game(ann, ben, secrets=("dbfc", "cfbd"), now=now, **options)
    guess(game, ann, "abcd", now)
    page = open_page(ben, width=360)
    for path in (game.get_absolute_url(), "/rules/?step=6"):
        page.goto(path)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        cells = page.locator(":is(.count, .lined-up) td")
        assert cells.count() >= 8
        assert cells.evaluate_all(SPILLING) == 0, path
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_a_visitor_has_clues_keypad_and_pad_together_and_keeps_the_marks(open_page, monkeypatch):
    monkeypatch.setattr(trial, "secret_from", lambda seed, space: "fedc")
    page = open_page(None, "/try/?variant=four_pictures", has_touch=True)
    page.set_viewport_size({"width": 360, "height": 640})
    for number, code in enumerate(("abcd", "bcde", "cdef", "defa", "efab", "fabc"), 1):
        page.locator("#trial-guess").fill(code)
        page.locator("#trial-send").tap()
        page.locator(f"#trial-turn-{number}").wait_for()
        if number == 1:
            page.locator("#marks button").first.tap()

    page.locator("#marks").evaluate("marks => marks.scrollIntoView({block: 'end'})")
    in_use = page.locator("#trial-sheet li, #trial-form button, #marks button")
    assert in_use.evaluate_all(CUT_OFF, True) == 0
    assert page.locator("[data-mark]").get_attribute("aria-label") == "apple: out"
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
