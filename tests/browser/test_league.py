from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.services.calendars import edit_calendar
from leagues.models import Fixture
from tests import seasons
from tests.schools.factories import make_class, make_school


def crack(open_page, game, entry, *misses):
    side = seasons.side_of(game, entry)
    page = open_page(side.spokesperson, "/", width=360)
    expect(page.get_by_role("heading", name="Your team's turn")).to_be_visible()
    page.locator(".highlight a").first.click()
    for text in [*misses, side.opponent.secret]:
        page.locator("[name=guess]").fill(text)
        page.locator("[name=guess]").press("Enter")
        expect(page.locator("#my-sheet")).to_contain_text(text)
    return page


def points_of(page, entry):
    return page.get_by_role("row").filter(has_text=str(entry)).locator(".points")


def test_a_teacher_goes_from_classes_to_a_table_that_a_ruling_changes(
    open_page, assert_accessible, ann
):
    school, now = make_school(ann), timezone.now()
    edit_calendar(calendar=school.calendar, weekdays=range(7), now=now)
    make_class(school, "4 Hazel", ["Amara", "Tom", "Priya", "Noah"])
    make_class(school, "4 Birch", ["Zofia", "Yusuf", "Wren", "Vik"])
    page = open_page(ann, school.get_absolute_url())

    page.get_by_role("main").get_by_role("link", name="Leagues").click()
    page.get_by_role("link", name="Start a league").click()
    page.get_by_label("Name of the league").fill("Spring Cup")
    page.get_by_role("button", name="Next: rules").click()
    page.get_by_role("button", name="Next: teams").click()
    page.get_by_role("button", name="Make the teams").click()
    expect(page.get_by_role("heading", name="2 teams at Oak Primary")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Next: dates").click()
    page.get_by_label("First day").fill(f"{now + timedelta(2):%Y-%m-%d}")
    page.get_by_role("button", name="Next: preview").click()
    expect(page.get_by_role("heading", name="Division 1")).to_contain_text("Own pace")
    page.get_by_role("button", name="Publish the league").click()
    page.get_by_role("link", name="Open it now").click()
    page.get_by_role("button", name="Open the matchday now").click()
    expect(page.get_by_role("heading", name="Teams that have not moved")).to_be_visible()

    fixture = Fixture.objects.get()
    game = seasons.game_of(fixture)
    miss = next(text for text in ("1234", "5678") if text != game.sides[0].secret)
    seasons.crack(fixture, fixture.first, 1, timezone.now())
    losers = crack(open_page, game, fixture.second, miss)
    expect(losers.locator("#headline")).to_have_text("You lost")
    seasons.report(game, seasons.side_of(game, fixture.second).spokesperson, timezone.now())
    losers.get_by_role("link", name="See the table").click()
    expect(points_of(losers, fixture.first)).to_have_text("2")
    expect(losers.get_by_role("heading", name="Table")).to_contain_text("Provisional")
    assert_accessible(losers)

    page.reload()
    page.get_by_role("link", name="Open the case").click()
    page.get_by_role("button", name="Open the evidence").click()
    award = page.locator("details:has([value=award_second])")
    award.locator("summary").click()
    award.get_by_label("Reason").fill("The winners were told the secret.")
    award.get_by_role("button", name="Confirm this ruling").click()
    expect(page.get_by_text("Your ruling is made")).to_be_visible()

    losers.reload()
    expect(points_of(losers, fixture.second)).to_have_text("2")
    expect(points_of(losers, fixture.first)).to_have_text("0")
    expect(losers.get_by_role("heading", name="Table")).not_to_contain_text("Provisional")
