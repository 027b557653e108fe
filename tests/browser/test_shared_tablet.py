"""What a real browser keeps on disk, tried by the next child to pick the tablet up."""

import sqlite3
from contextlib import closing, contextmanager, suppress

import pytest
from playwright.sync_api import Error, expect

from schools.cards import qr_codes
from schools.cards.services import code_of, renew_cards
from schools.models import Pupil
from tests.browser.tabs import show
from tests.schools.factories import make_class, make_school
from tools.drills.chromium import FULL_CHROMIUM

pytestmark = pytest.mark.skipif(not FULL_CHROMIUM, reason="needs the full Chromium on PATH")


@pytest.fixture
def amara(site, ann):
    return make_class(make_school(ann), "4B", ["Amara Okoye"]).pupils.get()


@pytest.fixture
def tablet(playwright, site, tmp_path):
    """Each `with tablet() as page` starts the browser on the same profile, and then closes it."""

    @contextmanager
    def switch_on():
        with playwright.chromium.launch_persistent_context(
            tmp_path,
            executable_path=FULL_CHROMIUM,
            base_url=site,
            args=["--restore-last-session"],
            viewport={"width": 360, "height": 740},
        ) as browser:
            yield browser.new_page()

    return switch_on


def history_in(profile):
    with closing(sqlite3.connect(profile / "Default" / "History")) as history:
        return [url for (url,) in history.execute("SELECT url FROM urls") if url.startswith("http")]


def tap(page, pictures):
    for row, picture in enumerate(pictures, start=1):
        page.get_by_role("group", name=f"Picture {row}").get_by_role("radio", name=picture).check()
    page.get_by_role("main").get_by_role("button", name="Sign in").click()


def switch_player(page):
    page.get_by_role("button", name="Switch player").click()
    expect(page.get_by_label("Type the code on your card")).to_be_empty()


def gives_amara_away(page):
    """Whether the page names her, or has filled anything in for the next child."""
    page.wait_for_load_state()
    return "Amara" in page.content() or page.locator(":checked").count() > 0


def test_nothing_that_the_browser_keeps_signs_the_last_pupil_in(tablet, amara, site, tmp_path):
    pictures = qr_codes.pictures_of(amara)
    with tablet() as page:
        page.goto(qr_codes.path_of(amara))
        tap(page, [*pictures[:3], "star" if pictures[3] != "star" else "fish"])
        expect(page.get_by_role("alert")).to_contain_text("Look again")
        tap(page, pictures)
        switch_player(page)
        for _ in range(3):
            with suppress(Error):  # The refused form is not kept. Reloading sends it again.
                page.go_back()
            page.wait_for_timeout(300)
            assert not gives_amara_away(page)
            page.reload()
            assert not gives_amara_away(page)
        assert page.url == site + qr_codes.path_of(amara)

    addresses = history_in(tmp_path)
    assert site + qr_codes.path_of(amara) in addresses
    with tablet() as page:
        for address in addresses:
            page.goto(address)
            assert not gives_amara_away(page), address
    kept = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert code_of(amara).encode() not in kept


def test_a_card_from_1_0_is_in_the_history_until_the_teacher_reprints(tablet, amara, tmp_path):
    Pupil.objects.update(card_has_pictures=False)
    with tablet() as page:
        page.goto(f"/card/scan/{code_of(amara)}/")
        page.get_by_role("button", name="Yes, that's me").click()
        switch_player(page)
    [address] = [address for address in history_in(tmp_path) if "/scan/" in address]
    with tablet() as page:
        page.goto(address)
        assert gives_amara_away(page)
        renew_cards(school=amara.school, may_end=lambda pupil: True)
        page.goto(address)
        assert not gives_amara_away(page)


def test_a_restored_cookie_signs_nobody_in_after_half_an_hour(tablet, amara, time_machine):
    time_machine.move_to("2030-01-07 09:00Z")
    with tablet() as page:
        page.goto(qr_codes.path_of(amara))
        tap(page, qr_codes.pictures_of(amara))
        expect(page.get_by_role("button", name="Switch player")).to_be_visible()
    with tablet() as page:
        page.goto("/")
        assert gives_amara_away(page)
        # A stream keeps its own time, so the tablet sleeps through the jump and asks on waking.
        show(page, False)
        time_machine.shift(31 * 60)
        show(page, True)
        expect(page.get_by_role("link", name="I have a login card")).to_be_visible(timeout=15_000)


@pytest.mark.parametrize("javascript", [True, False])
def test_the_pictures_work_by_keyboard(open_page, assert_accessible, amara, javascript):
    page = open_page(None, qr_codes.path_of(amara), width=360, javascript=javascript)
    if javascript:
        assert_accessible(page)
    page.get_by_role("radio").first.focus()
    for picture in qr_codes.pictures_of(amara):
        for key in ["Space", *["ArrowRight"] * list(qr_codes.PICTURES).index(picture), "Tab"]:
            page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("banner")).to_contain_text("Amara Okoye")
