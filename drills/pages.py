"""Open every page of the demo in Chromium, and check that anyone could use it."""

import os
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import django
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from django.test.utils import setup_test_environment
from django.utils import timezone
from playwright.sync_api import Browser, Page, sync_playwright

from config import startup
from config.demo import sandbox
from drills.processes import LOOPBACK, Server, bare_environment

if TYPE_CHECKING:
    from drills.crawl import Answer, Visitor

SCREENS = {"light": 360, "dark": 1280}
RUN_AXE = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const {violations} = await axe.run({runOnly, preload: false, resultTypes: ["violations"]});
    return violations.map(({id, nodes}) => `${id}: ${nodes.map(node => node.target).slice(0, 3)}`);
}"""
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("routes", nargs="*", help="open only routes that begin so, such as admin:")
    parser.add_argument("--screenshots", type=Path, help="a folder to save each page in")
    arguments = parser.parse_args()
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        sys.exit("This needs Chromium on PATH.")

    with sandbox.entered():
        # Playwright keeps an event loop in this thread, which Django mistakes for async code.
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
        django.setup()
        setup_test_environment()
        startup.migrate()
        from drills import scenes, survey  # They need the demo's settings.

        found = survey.survey(scenes.build(timezone.now()))
        faults = [*found.broken_links, *(f"{route}: never reached" for route in found.missed)]
        print(*faults, sep="\n", flush=True)
        opened = 0
        with demo_server() as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            for visitor, answers in found.pages:
                page = sign_in(browser, server.url, visitor)
                for answer in answers:
                    if answer.route.startswith(tuple(arguments.routes or [""])):
                        opened += 1
                        name = f"{opened:03}-{visitor.role}-{answer.route.replace(':', '-')}"
                        picture = arguments.screenshots and arguments.screenshots / name
                        for fault in check(page, answer, picture):
                            faults.append(fault)
                            print(f"{visitor.role}, {answer.path}, {fault}", flush=True)
                page.context.close()
    print(f"Opened {opened} pages. The site has {len(found.page_routes)} routes that are pages.")
    sys.exit(f"Faults: {len(faults)}." if faults else 0)


def demo_server() -> Server:
    from config.management.commands.serve import web_server_command

    demo = {name: os.environ[name] for name in ("DATA_DIR", "DJANGO_SETTINGS_MODULE")}
    server = Server(env=bare_environment() | demo, log=settings.DATA_DIR / "serve.log")
    # The web server alone: `serve --demo` would fill a folder of its own.
    server.command = web_server_command(LOOPBACK, server.port)
    return server


def sign_in(browser: Browser, url: str, visitor: "Visitor") -> Page:
    context = browser.new_context(base_url=url, reduced_motion="reduce")
    if cookie := visitor.client.cookies.get(settings.SESSION_COOKIE_NAME):
        context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
    context.add_init_script(AXE_SCRIPT)
    return context.new_page()


def check(page: Page, answer: "Answer", picture: Path | None) -> Iterator[str]:
    page.set_viewport_size({"width": SCREENS["light"], "height": 740})
    response = page.goto(answer.path)
    if not response or response.status != answer.status:
        yield f"the browser did not get status {answer.status}"
    for theme in ("light", "dark"):
        width = SCREENS[theme]
        page.set_viewport_size({"width": width, "height": 740})
        page.emulate_media(color_scheme=theme)
        page.evaluate(
            """document.getAnimations()
                .filter(animation => animation.effect.getComputedTiming().endTime < Infinity)
                .forEach(animation => animation.finish())"""
        )
        if picture:
            page.screenshot(path=f"{picture}-{width}.jpg", full_page=True)
        faults = page.evaluate(RUN_AXE)
        page.keyboard.press("Tab")  # From now on the browser draws focus as for a keyboard.
        for fault in faults + page.evaluate(LAYOUT_FAULTS):
            yield f"{theme}, {width} px: {fault}"


if __name__ == "__main__":
    main()
