"""The screen in the hall, and the bracket on its wall."""

import re

import pytest
from playwright.sync_api import expect

from leagues.rules.formats import Format, Kind
from leagues.season import dates, decisions, league_settings
from tests import big_leagues, seasons
from tests.seasons import BEFORE

# As long as names can be.
TEAMS = [f"The Wonderful Marvellous Magnificent Codebreakers Number {n:03}" for n in range(200)]
SCHOOLS = [f"{n} " + "Church of England Voluntary Aided School " * 2 for n in "AB"]
SCHOOLS = [name[:80] for name in SCHOOLS]
TITLE = "The Whole County and Western Marches Inter-Schools Codebreaking Championship Cup"

# For each page in turn: whatever pokes out of the screen, its card or its row.
OVERFLOWS = """() => [...document.querySelectorAll(".slide")].flatMap(() => {
  const slide = document.querySelector(".slide:not([hidden])");
  const page = document.documentElement;
  const floor = document.querySelector(".turner").getBoundingClientRect().top || innerHeight;
  const faults = [...slide.querySelectorAll("h2, p, li, tr, .card, .who")].filter((part) => {
    const box = part.getBoundingClientRect();
    const holder = part.parentElement.closest("li, .side, .card, .slide").getBoundingClientRect();
    return part.checkVisibility() && (
      box.left < holder.left - 1 || box.right > holder.right + 1 ||
      box.top < holder.top - 1 || box.bottom > Math.min(holder.bottom, floor) + 1);
  }).map((part) => `${slide.id}: ${part.outerHTML.slice(0, 80)}`);
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push(slide.id);
  document.querySelector("[data-step='1']").click();
  return faults;
})"""


@pytest.fixture
def project(open_page, ann):
    def project(league, **options):
        page = open_page(ann, **options)
        page.set_viewport_size({"width": 1280, "height": 720})
        page.clock.install()
        page.goto(f"{league.get_absolute_url()}projector/")
        return page

    return project


def shown(page):
    return page.locator(".slide:visible")


def sheets_printed(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize(
    ("teams", "format", "weeks", "pages"),
    [
        (91, seasons.ROUND_ROBIN, 5, 9),
        (200, Format(Kind.SWISS, 6, 16), 10, 11),
        (4, Format(Kind.KNOCKOUT, third_place=True), 5, 2),
    ],
    ids=["16 divisions", "200 in one table", "a final in the largest type"],
)
def test_every_page_fits_the_screen(project, ann, teams, format, weeks, pages):
    league = big_leagues.region(ann, TEAMS[:teams], SCHOOLS, format, title=TITLE, weeks=weeks)
    big_leagues.play(league, 1)

    page = project(league)

    expect(page.locator(".turner")).to_contain_text(f"Page 1 of {pages}")
    assert page.evaluate(OVERFLOWS) == []


def test_a_bracket_of_64_fits_the_screen_and_five_sheets_of_paper(project, open_page, ann):
    format = Format(Kind.KNOCKOUT, third_place=True)
    league = big_leagues.region(ann, TEAMS[:64], SCHOOLS, format, title=TITLE)
    forfeit = league.fixtures.first()
    decisions.decide(fixture=forfeit, award="double_forfeit", by=ann, reason="", now=BEFORE)
    dates.pause(league=league, by=ann, reason="Lunch", now=BEFORE)
    page = project(league, reduced_motion="reduce")
    expect(page.locator(".turner")).to_contain_text("Page 1 of 12")
    assert page.evaluate(OVERFLOWS) == []

    big_leagues.play(league, 1, 2, 3, 4, 5, 6)

    expect(shown(page).locator(".crown")).to_have_text("Champions")
    assert page.evaluate("document.querySelector('.confetti').getAnimations({subtree: true})") == []
    assert page.evaluate(OVERFLOWS) == []
    bracket = open_page(ann, league.get_absolute_url())
    assert [sheets_printed(bracket, paper) for paper in ("A4", "Letter")] == [5, 5]


def test_pages_turn_until_held_and_keep_their_place_through_news(project, assert_accessible, ann):
    names = [f"Team {n}" for n in range(45)]
    league = big_leagues.region(ann, names, ["Oak"], Format(Kind.SWISS, 2))
    page = project(league)
    place = page.locator(".turner [aria-live]")

    page.clock.run_for(10_000)
    expect(place).to_have_text("Page 2 of 3")
    league_settings.rename(league=league, name="Shire Cup", by=ann, now=BEFORE)
    expect(shown(page)).to_contain_text("Shire Cup")
    expect(shown(page)).to_have_id("table-1")

    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Hold")).to_have_attribute("aria-pressed", "true")
    page.clock.run_for(11_000)
    expect(place).to_have_text("Page 2 of 3")
    page.keyboard.press("ArrowLeft")
    page.get_by_role("button", name="Back").click()
    expect(place).to_have_text("Page 3 of 3")
    assert_accessible(page)
    page.get_by_role("button", name="Hold").click()
    page.clock.run_for(10_000)
    expect(place).to_have_text("Page 1 of 3")

    plain = project(league, javascript=False)
    expect(shown(plain)).to_have_count(3)
    expect(plain.get_by_role("button", name="Hold")).to_be_hidden()
