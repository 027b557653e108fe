"""Open every screen of the demo in Chromium, then go through the site by keyboard alone."""

import logging
import os
import re
import sys
import traceback
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from http import HTTPStatus
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import django
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.test.utils import setup_test_environment
from django.utils import timezone
from playwright.sync_api import Browser, Error, Page, Response, Route, sync_playwright

from core.live import protocol
from ops.demo import sandbox
from tools.drills.chromium import chromium_or_exit
from tools.drills.journeys import JOURNEYS
from tools.drills.keyboard import Keyboard
from tools.drills.processes import LOOPBACK, Server, bare_environment

if TYPE_CHECKING:
    from tools.drills.crawl import Answer, Visitor

WIDTHS, HEIGHT = (360, 1280), 740
THEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")
PICTURED = {(360, "light"), (1280, "dark")}
HTML = "text/html; charset=utf-8"
NOT_STATIC = re.compile(r"^http://[^/]+/(?!static/)")
RUN_AXE = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    // axe passes over the contrast of text on a gradient, such as the page's faint grid.
    const patterned = document.querySelectorAll("body, .table-scroll, .sheet, p.turns");
    patterned.forEach(({style}) => { style.backgroundImage = "none"; });
    const {violations} = await axe.run({runOnly, preload: false, resultTypes: ["violations"]});
    patterned.forEach(({style}) => { style.backgroundImage = ""; });
    return violations.map(({id, nodes}) => `${id}: ${nodes.map(node => node.target).slice(0, 3)}`);
}"""
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("routes", nargs="*", help="open only routes that begin so, such as admin:")
    parser.add_argument("--only", choices=["screens", "journeys"], help="leave the other half out")
    parser.add_argument("--screenshots", type=Path, help="a folder to save each screen in")
    arguments = parser.parse_args()
    chromium = chromium_or_exit()

    with sandbox.entered():
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
        django.setup()
        logging.disable()  # Refused forms and staged failures are meant.
        setup_test_environment()
        from ops import startup  # These need the demo's settings.
        from tools.drills import scenes

        startup.migrate()
        visitors = scenes.build(timezone.now())
        faults = 0
        with demo_server() as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            halves = {
                "screens": open_screens(
                    browser, server.url, visitors, arguments.routes, arguments.screenshots
                ),
                "journeys": make_journeys(browser, server.url, visitors),
            }
            for half in [arguments.only] if arguments.only else halves:
                for fault in halves[half]:
                    faults += 1
                    print(fault, flush=True)
    sys.exit(f"Faults: {faults}." if faults else 0)


def open_screens(
    browser: Browser, url: str, visitors: list["Visitor"], routes: list[str], folder: Path | None
) -> Iterator[str]:
    from tools.drills import survey

    found = survey.survey(visitors)
    yield from found.faults
    opened = staged = 0
    for visitor, answers in found.pages:
        page = sign_in(browser, url, visitor)
        page.context.add_init_script(AXE_SCRIPT)
        for answer in answers:
            if answer.route.startswith(tuple(routes or [""])):
                opened, staged = opened + 1, staged + answer.is_staged
                name = f"{opened:03}-{visitor.role}-{answer.route.replace(':', '-')}"
                name += "-staged" if answer.is_staged else ""
                for fault in check(page, answer, folder and folder / name):
                    yield f"{name}, {answer.path}, {fault}"
        page.context.close()
    templates = survey.page_templates()
    print(
        f"Opened {opened} screens, {staged} of them after a form or a mishap."
        f" The site has {len(found.page_routes)} routes that are pages."
        f" {len(templates & found.templates)} of its {len(templates)} page templates were drawn."
    )


def make_journeys(browser: Browser, url: str, visitors: list["Visitor"]) -> Iterator[str]:
    by_name = {visitor.user.username if visitor.user else "": visitor for visitor in visitors}
    people: list[Keyboard] = []

    def arrive(name: str, path: str, *, width: int) -> Keyboard:
        page = sign_in(browser, url, by_name[name] if name else None)
        page.set_viewport_size({"width": width, "height": HEIGHT})
        page.set_default_timeout(20_000)
        page.goto(path)
        people.append(Keyboard(page))
        return people[-1]

    for width, journey in product(WIDTHS, JOURNEYS):
        try:
            journey(partial(arrive, width=width), str(width))
        except (AssertionError, Error):
            yield f"{journey.__name__}, {width} px: {traceback.format_exc(limit=4)}"
        else:
            tabs = sum(person.tabs for person in people)
            print(f"By keyboard at {width} px: {journey.__name__}, {tabs} Tabs.", flush=True)
        while people:
            people.pop().page.context.close()


def demo_server() -> Server:
    from ops.web_server import web_server_command

    demo = {name: os.environ[name] for name in ("DATA_DIR", "DJANGO_SETTINGS_MODULE")}
    server = Server(
        env=bare_environment() | {"PYTHONPATH": str(settings.BASE_DIR)} | demo,
        log=settings.DATA_DIR / "serve.log",
    )
    # The web server alone: `serve --demo` would fill a folder of its own.
    server.command = web_server_command(LOOPBACK, server.port)
    return server


def sign_in(browser: Browser, url: str, visitor: "Visitor | None") -> Page:
    context = browser.new_context(base_url=url, reduced_motion="reduce", locale="en-US")
    if visitor and (cookie := visitor.client.cookies.get(settings.SESSION_COOKIE_NAME)):
        context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
    return context.new_page()


def show(page: Page, answer: "Answer") -> Response | None:
    """A staged answer is replayed, and hears no news that would turn it into another."""

    def replay(route: Route) -> None:
        if route.request.is_navigation_request():
            route.fulfill(status=answer.status, body=answer.content, content_type=HTML)
        elif protocol.PATH in route.request.url:  # Or the page would say that it is reconnecting.
            route.fulfill(body=protocol.STILL_HERE, content_type=protocol.CONTENT_TYPE)
        else:
            route.fulfill(status=HTTPStatus.NO_CONTENT)

    page.unroute_all()
    if answer.is_staged:
        page.route(NOT_STATIC, replay)
    return page.goto(answer.path)


def check(page: Page, answer: "Answer", picture: Path | None) -> Iterator[str]:
    response = show(page, answer)
    if not response or response.status != answer.status:
        yield f"the browser did not get status {answer.status}"
    page.keyboard.press("Tab")  # From now on the browser draws focus as for a keyboard.
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    for width, theme in product(WIDTHS, THEMES):
        page.set_viewport_size({"width": width, "height": HEIGHT})
        page.emulate_media(color_scheme=theme)
        page.evaluate(
            """document.getAnimations()
                .filter(animation => animation.effect.getComputedTiming().endTime < Infinity)
                .forEach(animation => animation.finish())"""
        )
        if picture and (width, theme) in PICTURED:
            page.screenshot(path=f"{picture}-{width}.jpg", full_page=True)
        for fault in page.evaluate(RUN_AXE) + page.evaluate(LAYOUT_FAULTS):
            yield f"{theme}, {width} px: {fault}"


if __name__ == "__main__":
    main()
