"""A live page without a browser: what it shows, and whether it would be told of news."""

import asyncio
import html
import re
from contextlib import suppress
from queue import Queue
from threading import Thread
from time import monotonic
from urllib.parse import urlencode

from accounts.topics import affairs_of
from core.live import changes
from tools.drills.player import Unanswered
from tools.drills.stream import words

ENDED = "(ended)"
HTMX = {"HX-Request": "true"}


class OpenPage:
    def __init__(self, client, path):
        self.client = client
        self.show(client.get(path))

    def show(self, response):
        self.text = response.text
        found = dict(re.findall(r'data-(live|ticket|stamp|stale-in)="([^"]*)"', self.text))
        self.address, self.stamp = html.unescape(found["live"]), found["stamp"]
        self.news_path = f"/live/?{urlencode({'ticket': found['ticket']})}"
        self.stale_in = int(found["stale-in"]) if found["stale-in"] else None
        return self

    def hear(self):
        return self.client.get(self.news_path, headers=HTMX).text.removeprefix("data: ").strip()

    def has_news(self):
        word = self.hear()
        # A quiet stamp runs out by the clock, which a test may cross or move.
        return word != self.stamp and not word.startswith("quiet")

    def fetch(self):
        return self.client.get(self.address, headers=HTMX)

    def catch_up(self):
        """What it shows once it has heard that there is news."""
        assert self.has_news(), "The page was not told."
        return self.show(self.fetch()).text


def total_of(topic):
    return changes.total(topic)


def totals_of(*players):
    """Each moves when that player's pages are told of a change."""
    return [total_of(affairs_of(player.pk)) for player in players]


class Stream:
    """A page's stream from a real server, read on a thread of its own."""

    def __init__(self, url, path, cookies, **options):
        self._heard = Queue()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._listen(words(url, path, cookies, **options)))
        self._thread = Thread(target=self._loop.run_until_complete, args=[self._task], daemon=True)
        self._thread.start()
        self.first_word = self.next_word()

    async def _listen(self, words):
        with suppress(asyncio.CancelledError, Unanswered):
            async for word in words:
                self._heard.put(word)
        self._heard.put(ENDED)

    def next_word(self, *, or_heartbeat=False):
        deadline = monotonic() + 30
        while True:
            word = self._heard.get(timeout=max(0, deadline - monotonic()))
            if or_heartbeat or word != "still-here":
                return word

    def close(self):
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join()
            self._loop.close()
