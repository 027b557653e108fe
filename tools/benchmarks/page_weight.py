"""What Chromium downloads for the turn page with an empty cache, headers included."""

import sys

from playwright.sync_api import Request, sync_playwright

from core.live import protocol
from tools.benchmarks.report import within
from tools.benchmarks.site import new_site
from tools.benchmarks.workload import ROUNDS, Table
from tools.drills.chromium import chromium_or_exit


def main() -> bool:
    chromium = chromium_or_exit()
    with new_site(players=2) as site, site.serving(), sync_playwright() as playwright:
        table = Table(site.sign_in(0), site.sign_in(1))
        for _ in range(ROUNDS):
            table.guess()
        context = playwright.chromium.launch(executable_path=chromium).new_context()
        cookies = table.players[0].cookies.items()
        context.add_cookies(
            [{"name": name, "value": value, "url": site.url} for name, value in cookies]
        )
        requests: list[Request] = []
        context.on("requestfinished", lambda request: requests.append(request))
        page = context.new_page()
        # The network is never idle, because the page's stream stays open.
        with page.expect_response(lambda response: protocol.PATH in response.url):
            page.goto(site.url + table.path)
        page.evaluate("document.fonts.ready")
        page.wait_for_timeout(500)
        sizes = [request.sizes() for request in list(requests)]
    total = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    return within("first load of the turn page", total / 1000, 100, " KB", f"{len(sizes)} requests")


if __name__ == "__main__":
    sys.exit(not main())
