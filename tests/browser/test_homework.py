from playwright.sync_api import expect

from schools.cards.services import code_of
from schools.models import Piece
from tests.schools.factories import make_class, make_school


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page, code):
    for digit in code:
        page.locator(".keypad").get_by_role("button", name=digit, exact=True).click()
    press(page, "Check")


def test_from_setting_homework_to_seeing_where_a_pupil_stuck(open_page, assert_accessible, ann):
    class_4b = make_class(make_school(ann), "4B", ["Amara Okoye", "Tom Hale"])
    teacher = open_page(ann, class_4b.get_absolute_url())
    teacher.get_by_role("link", name="Set homework").click()
    teacher.get_by_label("How many?").fill("1")
    press(teacher, "Set the homework")
    expect(teacher.get_by_role("heading", name="0 of 2 done")).to_be_visible()

    at_home = open_page(None, "/card/", width=360)
    at_home.locator("input[name=code]").fill(code_of(class_4b.pupils.get(name="Amara Okoye")))
    at_home.keyboard.press("Enter")
    press(at_home, "Yes, that's me")
    expect(at_home.locator("main section").first).to_contain_text("Find 1 code")
    at_home.evaluate("document.documentElement.style.fontSize = '200%'")
    brand, menu = (at_home.locator(part).bounding_box() for part in (".brand", ".menu summary"))
    assert brand["x"] + brand["width"] <= menu["x"]
    assert at_home.evaluate("document.documentElement.scrollWidth") == 360
    at_home.reload()
    press(at_home, "Start")
    expect(at_home.get_by_role("heading", name="Homework: 1 of 1")).to_be_visible()
    secret = Piece.objects.get().puzzle["secret"]
    answer(at_home, secret[0] + secret[2] + secret[1])
    expect(at_home.get_by_role("alert")).to_contain_text("That breaks clue")
    press(at_home, "Give me a hint")
    expect(at_home.locator("#latest-hint")).to_be_visible()

    amara = teacher.get_by_role("listitem").filter(has=teacher.get_by_role("link", name="Amara"))
    clue = Piece.objects.get().wrong_answers[0]["clue"]
    expect(amara).to_contain_text(f"(not solved yet): 1 wrong answer, breaking clue {clue}.")
    answer(at_home, secret)
    expect(at_home.get_by_text("Your homework is done")).to_be_visible()
    expect(teacher.get_by_role("heading", name="1 of 2 done")).to_be_visible()
    at_home.get_by_role("link", name="Finish").click()
    expect(at_home.get_by_role("heading", name="My games")).to_be_visible()
    at_home.go_back()  # To the answer to a post, which the browser must not offer to send again.
    expect(at_home.get_by_text("You cracked it!")).to_be_visible()
    assert_accessible(teacher)
    amara.get_by_role("link").click()
    expect(teacher.get_by_text(f"breaks clue {clue}.")).to_be_visible()
