"""A child who cannot read plays by taps, and listens."""

import re

from django.utils import timezone
from playwright.sync_api import expect

from games.rules import Variant
from tests.games_played import count, fresh, guess, new_game

# Chromium here has no voice, so this stands in for the device's. Its list arrives when told to.
SPEECH = """
window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
let voices = [];
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => voices,
  speak(words) { heard.push([words.voice.name, words.text]); setTimeout(() => words.onend?.()); },
  cancel() {},
}});
window.install = (name, localService) => {
  voices.push({ name, localService, lang: "en-GB", default: !localService });
  speechSynthesis.onvoiceschanged();
};
"""


def tap(page, *names):
    for name in names:
        page.locator(".keypad:visible").get_by_role("button", name=name).tap()


def tap_sign(page, sign):
    page.locator(f"button:visible:has(.sign-{sign})").tap()


def tap_animals(page, animal, how_many):
    choices = page.locator(f"#count-{animal}s label").all()
    next(each for each in choices if each.locator(".icon").count() == how_many).tap()


def listen(page):
    page.get_by_role("button", name="Read aloud").tap()
    expect(page.get_by_role("button", name="Read aloud")).to_be_visible()
    return page.evaluate("heard.splice(0)")


def test_the_picture_game_is_played_by_taps_alone(open_page, assert_accessible, ann, ben):
    now = timezone.now()
    game = new_game(
        ann, ben, secrets=("", "cfb"), variant=Variant.THREE_PICTURES, by_hand=True, now=now
    )
    page = open_page(ann, width=360, has_touch=True)
    page.add_init_script(SPEECH)
    page.goto(game.get_absolute_url())

    page.evaluate("install('In the cloud', false)")
    expect(page.get_by_role("button", name="Read aloud")).to_be_hidden()
    page.evaluate("install('On the device', true)")
    tap(page, "duck", "apple")
    tap_sign(page, "undo")
    tap(page, "boat", "frog")
    expect(page.locator("#secret")).to_have_css("background-image", re.compile(r"duck.*boat.*frog"))
    heard = listen(page)
    tap_sign(page, "send")

    expect(page.locator("#guess")).to_be_visible()
    tap(page, "frog", "carrot", "apple")
    tap_sign(page, "send")
    expect(page.locator("#my-sheet").get_by_role("img", name="carrot")).to_be_visible()
    count(game, ben, 0, 2, now)
    guess(game, ben, "dfa", now)

    two_cows = page.locator("#my-sheet").get_by_role("img", name="0 bulls, 2 cows")
    expect(two_cows.locator(".icon-cow")).to_have_count(2)
    expect(page.locator("#count-form")).to_be_visible()
    heard += listen(page)
    assert_accessible(page)
    tap_animals(page, "bull", 1)
    tap_animals(page, "cow", 1)
    tap_sign(page, "send")

    expect(page.locator("#count-form")).to_be_hidden()
    tap(page, "carrot", "frog", "boat")
    tap_sign(page, "send")
    expect(page.locator("#my-sheet .cracked .icon-bull")).to_have_count(3)
    heard += listen(page)
    guess(game, ben, "dab", now)
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()

    game, spoken = fresh(game), " ".join(words for _voice, words in heard)
    assert (game.sides[0].secret, game.turns[1].clue) == ("dbf", (1, 1))
    assert {voice for voice, _words in heard} == {"On the device"}
    assert "Pick three different pictures." in spoken
    assert "frog, carrot, apple: 0 bulls, 2 cows." in spoken
    # These would come only from her secret, or from the guess that cracked his.
    assert not re.search("duck|boat", spoken)


def test_pictures_are_played_by_keyboard_with_no_script(open_page):
    page = open_page(None, "/try/?variant=four_pictures", javascript=False)

    expect(page.get_by_text("Type their names:")).to_be_visible()
    page.get_by_label("Guess 1").fill("elephant carrot apple duck")
    page.keyboard.press("Enter")

    expect(page.locator("#trial-turn-1 img")).to_have_count(4)
