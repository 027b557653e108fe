"""Gathers a request's whole body before Django is given one of its few threads for it.

A tablet that leaves the Wi-Fi in the middle of a form then holds up nobody. A body may be a class
list, so it is kept in memory alone.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus

from core.asgi_types import Application, Message, Receive, Scope, Send

PAUSE_SECONDS = 1
NOT_RECEIVED = (
    b'<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    b"<title>That did not get through</title><h1>That did not get through</h1>"
    b"<p>Nothing was changed. Check your connection, then reload this page to send it again."
)


@dataclass(frozen=True)
class Bounds:
    silent_seconds: float = 30
    total_seconds: float = 300
    # For all the bodies that one process holds, until they have been answered.
    memory: int = 32 * 1024 * 1024
    # A body this small is always taken, so that no number of uploads can keep a guess out.
    small: int = 16 * 1024


@dataclass(eq=False)
class Body:
    content: bytearray = field(default_factory=bytearray)
    size: int = 0
    heard_at: float = 0
    # Set while the next piece is awaited.
    patience: asyncio.Timeout | None = None


class Gone(Exception):
    """The browser has hung up, so there is nobody to answer."""


class WholeBodies:
    """ASGI middleware. If `fits(path, size)` refuses a body, the application is told only its
    size, and must answer without it.
    """

    def __init__(self, app: Application, fits: Callable[[str, int], bool], bounds: Bounds) -> None:
        self._app, self._fits, self._bounds = app, fits, bounds
        self._large: set[Body] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        declared = int(headers.get(b"content-length", 0))
        if not (declared or b"transfer-encoding" in headers):
            return await self._app(scope, _giving(bytearray()), send)
        body = Body()
        try:
            if self._fits(scope["path"], declared):
                await self._gather(body, scope["path"], receive)
            size = max(body.size, declared)
            if not self._fits(scope["path"], size):
                body.content.clear()
                self._large.discard(body)
                await self._let_the_rest_go_by(receive)
            elif body.size < declared:
                raise Gone
            await self._app(_with_length(scope, size), _giving(body.content), send)
        except TimeoutError:
            await _say_not_received(send)
        except Gone:
            pass
        finally:
            self._large.discard(body)

    async def _gather(self, body: Body, path: str, receive: Receive) -> None:
        clock = asyncio.get_running_loop().time
        deadline, has_more = clock() + self._bounds.total_seconds, True
        while has_more:
            body.heard_at = clock()
            until = min(deadline, body.heard_at + self._bounds.silent_seconds)
            async with asyncio.timeout_at(until) as body.patience:
                message = await receive()
            body.patience = None
            if message["type"] != "http.request":
                raise Gone
            piece, has_more = message.get("body", b""), message.get("more_body", False)
            body.size += len(piece)
            if not self._fits(path, body.size):
                return
            if body.size > self._bounds.small:
                self._make_room_for(body)
            body.content += piece

    def _make_room_for(self, body: Body) -> None:
        """By giving up on the bodies that have been silent longest."""
        self._large.add(body)
        while sum(each.size for each in self._large) > self._bounds.memory:
            awaited = (each for each in self._large if each.patience)
            stalest = min(awaited, key=lambda each: each.heard_at, default=body)
            if not stalest.patience:
                raise TimeoutError
            self._large.remove(stalest)
            with suppress(RuntimeError):  # It is timing out already.
                stalest.patience.reschedule(0)

    async def _let_the_rest_go_by(self, receive: Receive) -> None:
        """A browser that is cut off while it is sending may never read the answer."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._bounds.silent_seconds):
                while (await asyncio.wait_for(receive(), PAUSE_SECONDS)).get("more_body"):
                    pass


def _giving(content: bytearray) -> Receive:
    async def receive() -> Message:
        whole = bytes(content)
        content.clear()
        return {"type": "http.request", "body": whole}

    return receive


def _with_length(scope: Scope, size: int) -> Scope:
    framing = {b"content-length", b"transfer-encoding"}
    others = [header for header in scope["headers"] if header[0] not in framing]
    return {**scope, "headers": [*others, (b"content-length", str(size).encode())]}


async def _say_not_received(send: Send) -> None:
    headers = [(b"content-type", b"text/html; charset=utf-8"), (b"connection", b"close")]
    status = HTTPStatus.REQUEST_TIMEOUT.value
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": NOT_RECEIVED})
