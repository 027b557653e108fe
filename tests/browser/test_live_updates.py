"""How a page gets its news: by a stream, and by polling where it cannot have one."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.sessions import sign_out_everywhere
from config import asgi
from core.live import protocol, streams
from games.rules import Options
from lobby.challenges import services as challenges
from lobby.models import Challenge
from tests.browser.tabs import show
from tests.games_played import guess, new_game
from tools.drills.processes import wait_for


@pytest.fixture
def game(site, ann, ben):
    return new_game(ann, ben, now=timezone.now())


def streams_are(count, page):
    # Playwright's own events are handled only while it is being asked something.
    wait_for(
        lambda: page.evaluate("1") and asgi.streams.count == count, f"{count} streams", seconds=15
    )


def requests_of(page):
    asked = []
    page.on("request", lambda request: asked.append(request))
    return asked


def expect_their_guess(page, code):
    expect(page.locator("#their-sheet")).to_contain_text(code, timeout=15_000)


def test_an_idle_page_asks_nothing_and_a_guess_costs_one_request_on_each_side(
    open_page, game, ann, ben
):
    mover, waiter = open_page(ann, game.get_absolute_url()), open_page(ben)
    waiter.clock.install()
    waiter.goto(game.get_absolute_url())
    streams_are(2, waiter)
    waiter.wait_for_function("document.fonts.status == 'loaded'")
    by_mover, by_waiter = requests_of(mover), requests_of(waiter)

    waiter.clock.run_for("00:40")
    mover.get_by_label("Your guess").fill("1234")
    mover.keyboard.press("Enter")
    expect_their_guess(waiter, "1234")
    expect(mover.get_by_role("heading", level=1)).to_have_text("Waiting for ben")
    waiter.clock.run_for("00:40")
    mover.wait_for_timeout(300)

    def methods(asked):
        return [each.method for each in asked if "/static/" not in each.url]

    assert (methods(by_mover), methods(by_waiter)) == (["POST"], ["GET"])


def test_a_hidden_tab_holds_no_stream_and_catches_up_when_shown(open_page, game, ann, ben):
    page = open_page(ben, game.get_absolute_url())
    streams_are(1, page)
    show(page, False)
    streams_are(0, page)
    guess(game, ann, "1234", timezone.now())
    show(page, True)
    expect_their_guess(page, "1234")


def test_seven_windows_leave_the_browser_connections_to_spare_and_all_get_the_news(
    open_page, game, ann, ben
):
    pages = [open_page(ben, game.get_absolute_url())]
    for _ in range(6):  # A browser has six connections to a site.
        pages.append(pages[0].context.new_page())
        pages[-1].goto(game.get_absolute_url())
    streams_are(4, pages[0])
    guess(game, ann, "1234", timezone.now())
    for page in pages:
        expect_their_guess(page, "1234")


@pytest.fixture
def buffering_proxy(monkeypatch):
    """Nothing of an answer gets through until it is whole."""
    serve = streams.Streams.__call__

    async def buffered(self, scope, receive, send):
        saved = []

        async def save(message):
            saved.append(message)

        await serve(self, scope, receive, save)
        for message in saved:
            await send(message)

    monkeypatch.setattr(streams.Streams, "__call__", buffered)


def test_behind_a_proxy_that_buffers_the_page_polls_without_complaint(
    buffering_proxy, open_page, game, ann, ben
):
    page = open_page(ben)
    page.clock.install()
    page.goto(game.get_absolute_url())
    streams_are(1, page)
    with page.expect_response(lambda response: protocol.PATH in response.url):
        page.clock.run_for("00:04")
    guess(game, ann, "1234", timezone.now())
    expect_their_guess(page, "1234")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


def test_a_dropped_stream_comes_back_and_catches_up(
    open_page, browser_errors, game, ann, ben, monkeypatch
):
    def drop(word):
        raise ConnectionError

    page = open_page(ben, game.get_absolute_url())
    streams_are(1, page)
    with monkeypatch.context() as broken:
        broken.setattr(streams, "_piece", drop)
        guess(game, ann, "1234", timezone.now())
        streams_are(0, page)
    expect_their_guess(page, "1234")
    streams_are(1, page)
    browser_errors[:] = [error for error in browser_errors if protocol.PATH not in error]


@pytest.mark.parametrize(
    ("content_type", "expected"),
    [
        ("text/html", ["stream", "stream", "poll", "stream"]),  # From a proxy: the site is away.
        (protocol.CONTENT_TYPE, ["stream"] * 4),  # From the site, which is busy.
    ],
)
def test_a_page_does_not_take_to_polling_a_site_that_is_coming_back(
    open_page, browser_errors, game, ben, content_type, expected
):
    page, asked = open_page(ben), []

    def refuse(route):
        asked.append("poll" if route.request.headers["accept"] == "*/*" else "stream")
        route.fulfill(status=503, content_type=content_type)

    page.clock.install()
    page.route(lambda url: protocol.PATH in url, refuse)
    page.goto(game.get_absolute_url())
    wait_for(lambda: page.clock.run_for(500) or len(asked) >= 4, "four tries", seconds=20)
    page.close()
    assert asked[:4] == expected
    browser_errors[:] = [error for error in browser_errors if protocol.PATH not in error]


def test_an_open_board_is_cleared_when_its_sign_in_is_ended_elsewhere(open_page, game, ben):
    page = open_page(ben, game.get_absolute_url())
    streams_are(1, page)
    sign_out_everywhere([ben])
    expect(page.get_by_role("heading", name="Sign in", exact=True)).to_be_visible()


def test_a_waiting_challenge_becomes_its_game_and_an_expired_one_leaves_the_home_page(
    open_page, site, ann, ben, time_machine
):
    def challenge():
        return challenges.make_challenge(
            challenger=ann, options=Options(), secret="4271", now=timezone.now()
        )

    taken, home = challenge(), open_page(ann)
    waiting = open_page(ann, taken.get_absolute_url())
    home.clock.install()
    home.goto("/")
    ignored = challenge()
    expect(home.get_by_text("Your challenge link")).to_have_count(2)

    game = challenges.accept(token=taken.token, player=ben, secret="5830", now=timezone.now())
    waiting.wait_for_url(f"**{game.get_absolute_url()}")
    expect(home.get_by_text("Your challenge link")).to_have_count(1)

    assert 0 < int(home.locator("#games").get_attribute("data-stale-in")) <= 14 * 24 * 3600
    Challenge.objects.filter(pk=ignored.pk).update(expires_at=timezone.now())
    home.clock.fast_forward(14 * 24 * 3600 * 1000)
    expect(home.get_by_text("Your challenge link")).to_have_count(0)
