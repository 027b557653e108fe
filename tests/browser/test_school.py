import re
from functools import partial

from django.utils import timezone
from playwright.sync_api import expect

from games.rules import Options
from schools.lessons.pairs import start_games
from schools.lessons.services import end_lesson
from tests.schools.factories import make_class, make_school

CLASS_LIST = {"name": "4b.csv", "mimeType": "text/csv", "buffer": b"Amara,Okoye\nTom,Hale\n"}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def send(page, field, code):
    page.locator(f"input[name={field}]").fill(code)
    page.keyboard.press("Enter")


def test_from_a_new_teacher_to_two_pupils_finishing_a_game(open_page, assert_accessible, ann):
    teacher = open_page(ann, "/")
    teacher.locator(".menu summary").click()
    teacher.get_by_role("link", name="Set up a class").click()
    teacher.get_by_label("School name").fill("Oak Primary")
    press(teacher, "Create the school")

    teacher.get_by_label("Class", exact=True).fill("4B")
    teacher.get_by_label("Or choose a file").set_input_files(CLASS_LIST)
    press(teacher, "Preview")
    expect(teacher.get_by_text("It is not clear which column")).to_be_visible()
    teacher.get_by_label("First name", exact=True).select_option("Column 1")
    teacher.get_by_label("Last name", exact=True).select_option("Column 2")
    press(teacher, "Preview with these columns")
    expect(teacher.get_by_label("Name, Row 1")).to_have_value("Amara Okoye")
    assert_accessible(teacher)
    press(teacher, "Save the class list")

    expect(teacher.locator(".card-code")).to_have_count(2)
    amaras_code, toms_code = teacher.locator(".card-code").all_inner_texts()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", teacher.pdf(format=paper))) == 1
    teacher.get_by_role("link", name="Next: start a lesson").click()
    press(teacher, "Choose who plays whom first")
    drawn = [name.strip() for name in teacher.locator("#places .place").all_inner_texts()]
    for name in ("Tom Hale", "Amara Okoye"):
        teacher.get_by_label(name).click()
    expect(teacher.locator("#places .place")).to_have_text(drawn[::-1])
    assert_accessible(teacher)
    press(teacher, "Start the games")
    expect(teacher.get_by_text("Waiting: 1")).to_be_visible()

    amara = open_page(None, f"/card/scan/{amaras_code}/", width=360)
    expect(amara.get_by_role("heading", name="Continue as Amara Okoye?")).to_be_visible()
    tom = open_page(None, "/", width=360)
    tom.get_by_role("link", name="I have a login card").click()
    send(tom, "code", toms_code.lower().replace("-", " "))
    for pupil, opponent, secret in [(amara, "Tom Hale", "4271"), (tom, "Amara Okoye", "9053")]:
        press(pupil, "Yes, that's me")
        pupil.get_by_role("link", name=opponent).click()
        send(pupil, "secret", secret)

    expect(teacher.get_by_text("Playing: 1")).to_be_visible()
    amara_is_first = "Amara" in teacher.locator(".side").first.inner_text()
    for pupil, code in [(amara, "9053"), (tom, "1234")][:: 1 if amara_is_first else -1]:
        send(pupil, "guess", code)
    expect(amara.get_by_role("heading", name="You won!")).to_be_visible()
    expect(teacher.locator(".side", has_text="Amara Okoye")).to_contain_text("Won")
    assert_accessible(teacher)

    expect(amara.get_by_role("banner").get_by_text("Amara Okoye")).to_be_in_viewport()
    press(amara, "Switch player")
    expect(amara.get_by_label("Type the code on your card")).to_be_empty()
    amara.go_back()
    expect(amara.get_by_role("heading", name="Sign in", exact=True)).to_be_visible()
    for _ in range(3):
        amara.go_back()
        expect(amara.locator("body")).not_to_contain_text("Amara")


def test_a_doubtful_list_is_mended_on_a_phone_without_scripts(open_page, ann):
    school = make_school(ann)
    make_class(school, "4A", ["Di Fox", "Ed Gray", "Flo King"])
    page = open_page(ann, f"/schools/{school.pk}/import/", width=360, javascript=False)
    text = "Name,Class\nDi Fox,5A\nEd Gray,5A\nJiří Dvořák - EpiPen,5A\n"
    page.get_by_label("Or choose a file").set_input_files(
        CLASS_LIST | {"buffer": text.encode("cp1250")}
    )
    press(page, "Preview")
    page.get_by_label("try another alphabet").select_option("Central European")
    press(page, "Read it again")
    page.get_by_label("Each is the same child").check()
    page.get_by_label("Name, Row 4").press("Enter")
    page.get_by_label("Flo King").check()
    press(page, "Save the class list")
    expect(page.get_by_text("The class list is saved.")).to_be_visible()
    assert [pupil.name for pupil in school.pupils.current()] == ["Di Fox", "Ed Gray", "Jiří Dvořák"]
    assert school.pupils.count() == 4


def test_a_projected_screen_follows_the_class_to_its_next_lesson(open_page, ann):
    school_class = make_class(make_school(ann), "4B", ["Amara Okoye", "Tom Hale"])
    start = partial(
        start_games,
        school_class=school_class,
        present=list(school_class.pupils.all()),
        options=Options(turn_days=None),
        side_size=1,
    )
    old = start(now=timezone.now())
    end_lesson(lesson=old, now=timezone.now())
    screen = open_page(ann, old.get_absolute_url())
    expect(screen.get_by_text("Done: 1")).to_be_visible()
    new = start(now=timezone.now())
    expect(screen.get_by_text("Waiting: 1")).to_be_visible()
    expect(screen).to_have_url(new.get_absolute_url())
