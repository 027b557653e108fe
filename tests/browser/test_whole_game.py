"""Two people, from nothing to a result."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from games.rules import Options
from lobby.challenges.services import make_challenge
from tests import games_played
from tests.factories import PASSWORD
from tests.smtp import deliver, links_in, text_of


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Email").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("I am 13 or over").check()
    page.get_by_role("button", name="Sign up").click()


def guess(page, code):
    page.locator("[name=guess]").fill(code)
    page.locator("[name=guess]").press("Enter")
    expect(page.locator("#my-sheet")).to_contain_text(code)


@pytest.mark.parametrize("javascript", [True, False])
def test_two_browsers_play_from_sign_up_to_the_result(
    open_page, assert_accessible, smtp, javascript
):
    def check(page):
        if javascript:
            assert_accessible(page)

    def sees(page, heading):
        if not javascript:
            page.reload()
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading, timeout=15_000)

    cleo = open_page(None, "/", javascript=javascript)
    cleo.get_by_role("main").get_by_role("link", name="Sign up").first.click()
    sign_up(cleo, "cleo")
    cleo.get_by_role("link", name="Challenge a friend").click()
    cleo.get_by_text("Custom", exact=True).click()
    cleo.get_by_label("Me", exact=True).check()
    cleo.get_by_label("Your secret").fill("4271")
    check(cleo)
    cleo.get_by_role("button", name="Challenge").click()
    link = cleo.locator("#link").input_value()
    check(cleo)

    dev = open_page(None, link, width=360, javascript=javascript, reduced_motion="no-preference")
    dev.get_by_role("link", name="Sign up to play").click()
    sign_up(dev, "dev")
    expect(dev).to_have_url(link)
    check(dev)
    deliver()
    dev.goto(links_in(smtp.to("dev@example.org")[0])[0])
    dev.get_by_role("button", name="Confirm").click()
    dev.goto(link)
    dev.locator("main form").first.get_by_label("Your secret").fill("9053")
    dev.get_by_role("button", name="Accept", exact=True).click()

    sees(cleo, "Your turn")
    guess(cleo, "1234")
    deliver(timezone.now() + timedelta(minutes=2))
    assert "Their last guess: 1234 (0 bulls, 1 cow)" in text_of(smtp.to("dev@example.org")[-1])
    sees(dev, "Your turn")
    guess(dev, "4271")

    sees(cleo, "You lost")
    sees(dev, "You won!")
    check(dev)
    dev.goto("/")
    check(dev)
    dev.get_by_role("link", name="My record").click()
    expect(dev.get_by_role("row", name="cleo")).to_have_text("cleo 1 0 0", use_inner_text=True)
    check(dev)


def test_a_game_is_played_over_days_by_the_links_in_the_mail(
    open_page, smtp, ann, ben, time_machine
):
    def wait(**time):
        time_machine.move_to(timezone.now() + timedelta(**time))
        games_played.sweep(timezone.now())
        deliver()

    def follow_mail(player, saying):
        """A new browser each time, so that the link has to lead through signing in."""
        mail = smtp.to(player.email)[-1]
        assert saying in text_of(mail)
        page = open_page(None, links_in(mail)[0], width=360)
        if "/challenge/" in page.url:
            page.get_by_role("link", name="I have an account").click()
        page.locator("[name=login]").fill(player.username)
        page.locator("[name=password]").fill(PASSWORD)
        page.locator("[name=password]").press("Enter")
        return page

    make_challenge(
        challenger=ann,
        invitee=ben,
        options=Options(),
        secret="4271",
        first_move="me",
        now=timezone.now(),
    )
    wait(days=2)
    page = follow_mail(ben, "ann challenges you")
    page.get_by_label("Your secret").fill("9053")
    page.get_by_role("button", name="Accept", exact=True).click()
    page.wait_for_url("**/game/**")
    game_link = page.url
    page.close()

    for player, saying, code, hours in [
        (ann, "ben accepted your challenge", "1234", 20),
        (ben, "Their last guess: 1234", "5678", 30),
        (ann, "Time is running short", "9053", 60),
        (ben, "This is your last guess", "1234", 40),
    ]:
        wait(minutes=3)
        wait(hours=hours)
        if saying == "Time is running short":
            guess(page := follow_mail(player, saying), code)
            page.close()
        else:
            mail = smtp.to(player.email)[-1]
            assert (saying in text_of(mail), links_in(mail)[0]) == (True, game_link)
            games_played.guess(Game.objects.get(), player, code, timezone.now())
    wait(minutes=1)

    expect(follow_mail(ann, "You won!").get_by_role("heading", level=1)).to_contain_text("You won!")
    assert Game.objects.get().finished_at - Game.objects.get().started_at > timedelta(days=6)
    assert [len(smtp.to(player.email)) for player in (ann, ben)] == [4, 4]
