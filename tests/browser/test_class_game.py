from django.utils import timezone
from playwright.sync_api import expect

from games.rules import Variant
from schools.lessons.class_game import start_class_game
from tests.schools.factories import make_class, make_school


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def test_a_suggestion_is_tapped_in_and_played_from_the_projector(open_page, ann):
    school_class = make_class(make_school(ann), "4B", ["Amara Okoye"])
    lesson = start_class_game(
        school_class=school_class, variant=Variant.THREE_PICTURES, now=timezone.now()
    )
    lesson.class_games.update(secret="dfe")
    projector = open_page(ann, lesson.get_absolute_url())
    tablet = open_page(school_class.pupils.get().user, "/lesson/", width=360)

    tap(tablet, "apple", "boat", "carrot", "Suggest")
    projector.locator("#ideas button").click()
    expect(tablet.locator(".class-clues li")).to_have_count(1)
    tap(projector, "Show the codes")
    expect(projector.locator(".face-down .code")).to_have_count(6)
    tap(projector, "duck", "frog", "elephant", "Play")
    expect(tablet.get_by_role("heading", name="We cracked it in 2 guesses!")).to_be_visible()
