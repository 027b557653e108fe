"""A browser's tab, which asks what stream.js and live.js would. One process can run thousands."""

import asyncio
import re
from collections.abc import Callable
from contextlib import aclosing
from html import unescape
from random import uniform
from secrets import token_hex
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tools.drills.player import Refused, Unanswered
from tools.drills.stream import words

REST_BETWEEN_FETCHES = 0.25
LONGEST_IDLE = 25  # Seconds. The server drops a connection at 30, and a browser opens another.
REGION = re.compile(r'data-live="([^"]+)" data-ticket="([^"]+)" data-stamp="([^"]+)"')
SIGN_IN_TICKET = re.compile(r'data-sign-in="([^"]+)"')


class Answer(NamedTuple):
    head: str
    text: str

    def header(self, name: str) -> str:
        return self.head.partition(f"\r\n{name}: ")[2].partition("\r\n")[0]


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    used_at: float


class Tab:
    def __init__(self, url: str, session: str, errors: list[str]) -> None:
        self.path = self.text = ""
        self.fetches = 0
        self._is_streaming = asyncio.Event()
        self._url, self._site, self._errors = url, urlsplit(url), errors
        self._cookies = {"sessionid": session, "csrftoken": token_hex(16)}
        self._spare: list[Connection] = []
        self._address = self._stamp = self._heard = ""
        self._is_sending = False
        self._answers = 0
        self._changed = asyncio.Event()
        self._stream: asyncio.Task[None] | None = None
        self._fetch: asyncio.Task[None] | None = None

    async def visit(self, path: str, form: dict[str, str] | None = None) -> None:
        answer = await self._request(path, form, is_htmx=False)
        while answer.header("location"):
            path = answer.header("location")
            answer = await self._request(path, is_htmx=False)
        self.path = path
        self._listen(self._show(answer.text))

    def sit_on(self, path: str, ticket: str) -> None:
        """As if that live page had just been drawn, which spares the site drawing thousands."""
        self.path = self._address = path
        self._listen(ticket)

    async def send(self, form: dict[str, str]) -> None:
        """A form of the live region, which htmx sends."""
        self._is_sending = True
        try:
            self._show((await self._request(self.path, form)).text)
            self._answers += 1
        finally:
            self._is_sending = False
        self._catch_up()

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def caught_up(self) -> None:
        await self._is_streaming.wait()
        while self._fetch:
            await self._fetch

    def outlast_stamp(self) -> None:
        """As an idle page does in ten minutes. It is fetched again when it next connects."""
        self._stamp = "old"

    def _show(self, text: str) -> str:
        """Gives the page's ticket."""
        self.text = text
        self._changed.set()
        if region := REGION.search(text):
            self._address, ticket, self._stamp = map(unescape, region.groups())
            return ticket
        if not (sign_in := SIGN_IN_TICKET.search(text)):
            raise Refused(f"{self.path} has no ticket")
        self._address = ""
        return sign_in[1]

    def _listen(self, ticket: str) -> None:
        if self._stream:
            self._stream.cancel()
        self._heard = ""
        self._is_streaming.clear()
        self._stream = asyncio.create_task(self._keep_listening(ticket))

    async def _keep_listening(self, ticket: str) -> None:
        path, failures = f"/live/?{urlencode({'ticket': ticket})}", 0
        while True:
            try:
                async with aclosing(words(self._url, path, self._cookies)) as stream:
                    async for word in stream:
                        failures = 0
                        self._hear(word)
                self._errors.append("A stream ended")
            except Unanswered as error:
                self._errors.append(str(error))
                failures += 1
            self._is_streaming.clear()
            backing_off = min(2 ** (failures - 1), 8) * uniform(0.5, 1.5)
            await asyncio.sleep(backing_off if failures else uniform(0.5, 2.5))

    def _hear(self, word: str) -> None:
        self._is_streaming.set()
        if word in {"reload", "poll"}:
            self._errors.append(f"A stream said {word}")
        elif word != "still-here":
            self._heard, self._stamp = word, self._stamp or word
            self._catch_up()

    def _catch_up(self) -> None:
        if self._heard and self._address and not (self._fetch or self._is_sending):
            stamp, self._heard = self._heard, ""
            if stamp != self._stamp:
                self._fetch = asyncio.create_task(self._refresh(stamp))

    async def _refresh(self, stamp: str) -> None:
        self.fetches += 1
        before = self._answers, self._address
        try:
            answer = await self._request(self._address)
            if answer.header("hx-refresh") or answer.header("location"):
                await self.visit(self.path)
            elif self._is_sending or before != (self._answers, self._address):
                self._heard = self._heard or stamp
            else:
                self._show(answer.text)
        except (Refused, Unanswered) as error:
            self._errors.append(str(error))
            self._heard = self._heard or stamp
        await asyncio.sleep(REST_BETWEEN_FETCHES)
        self._fetch = None
        self._catch_up()

    async def _request(
        self, path: str, form: dict[str, str] | None = None, *, is_htmx: bool = True
    ) -> Answer:
        jar = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        method, body = "POST" if form else "GET", ""
        lines = [f"{method} {path} HTTP/1.1", f"Host: {self._site.netloc}", f"Cookie: {jar}"]
        if is_htmx:
            lines.append("HX-Request: true")
        if form:
            body = urlencode(form | {"csrfmiddlewaretoken": self._cookies["csrftoken"]})
            lines += [f"Origin: {self._url}", f"Content-Length: {len(body)}"]
            lines.append("Content-Type: application/x-www-form-urlencoded")
        try:
            reader, writer = await self._connection()
            writer.write("\r\n".join([*lines, "", body]).encode())
            answer = Answer((await reader.readuntil(b"\r\n\r\n")).decode(), "")
            content = await reader.readexactly(int(answer.header("content-length") or 0))
        except (OSError, EOFError) as error:
            raise Unanswered(f"{method} {path}: {error!r}") from error
        self._spare.append(Connection(reader, writer, monotonic()))
        if (status := answer.head[9:12]) not in {"200", "302"}:
            raise Refused(f"{method} {path}: status {status}")
        return Answer(answer.head, content.decode())

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._spare:
            reader, writer, used_at = self._spare.pop()
            if monotonic() - used_at < LONGEST_IDLE and not reader.at_eof():
                return reader, writer
            writer.close()
        return await asyncio.open_connection(self._site.hostname, self._site.port)
