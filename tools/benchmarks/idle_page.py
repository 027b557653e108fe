"""A turn page left open in Chromium, and the requests that it makes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from core.live import protocol
from tools.drills.chromium import chromium_or_exit


@asynccontextmanager
async def idle_page(url: str, path: str, session: str) -> AsyncIterator[list[str]]:
    """A list that gains the address of every request made once the page has loaded."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_or_exit())
        page = await browser.new_page()
        await page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        async with page.expect_response(lambda response: protocol.PATH in response.url):
            await page.goto(url + path)
        await page.wait_for_timeout(1000)  # For its fonts and icon.
        requests: list[str] = []
        page.context.on("request", lambda request: requests.append(request.url))
        yield requests
        await browser.close()
