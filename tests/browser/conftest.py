"""Chromium against a live server. `open_page` gives each person a browser of their own."""

import os

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.test import Client

from tools.drills.chromium import CHROMIUM

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# The dark theme changes colours and nothing else.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    # Playwright keeps an event loop in this thread, which Django mistakes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    return {**browser_type_launch_args, "executable_path": CHROMIUM}


@pytest.fixture
def site(browser, served_at, transactional_db, settings):
    """The live server's address, which links in mail also use."""
    settings.SITE_URL = served_at
    return served_at


@pytest.fixture
def browser_errors():
    """Script and CSP errors so far. Any that are left at the end fail the test."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def open_page(browser, site, settings, browser_errors):
    """`open_page(ann, "/rules/", width=360)`: a new browser, signed in unless user is None.

    Further arguments go to Playwright's `new_context`, such as `color_scheme="dark"`.
    """
    contexts = []

    def note_error(message):
        # A refused form answers 4xx on purpose, and the browser reports that as an error.
        refusal = "status of 4" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and not refusal:
            browser_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(user=None, path=None, *, width=1280, javascript=True, **options):
        options.setdefault("reduced_motion", "reduce")  # Every frame is drawn in software.
        context = browser.new_context(
            base_url=site,
            viewport={"width": width, "height": 800},
            java_script_enabled=javascript,
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site}])
        context.on("console", note_error)
        context.on("weberror", lambda failure: browser_errors.append(str(failure.error)))
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def assert_accessible():
    """`assert_accessible(page)`: axe finds nothing against WCAG 2.2 AA, light or dark."""

    def check(page):
        # Loading axe takes as long as running it.
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for scheme, rules in {"dark": COLOUR_RULES, "light": WCAG_22_AA}.items():
            page.emulate_media(color_scheme=scheme)
            # Colours caught half way through a transition would fail on contrast.
            page.evaluate(
                """document.getAnimations()
                    .filter(animation => animation.effect.getComputedTiming().endTime < Infinity)
                    .forEach(animation => animation.finish())"""
            )
            # Preloading copies imported stylesheets into the page, which the CSP refuses.
            options = {"runOnly": rules, "preload": False, "reporter": "no-passes"}
            results = AxeResults(page.evaluate("options => axe.run(options)", options))
            assert not results.violations_count, (
                f"{page.url}, {scheme}: {results.generate_report()}"
            )
        page.emulate_media(color_scheme="null")

    return check
