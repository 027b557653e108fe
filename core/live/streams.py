"""Holds streams open on the event loop, where one takes no thread and no database connection.

It decides nothing about who may listen. An ordinary Django view answers each request first, and
names its terms in a header. Without that header the answer is all there is, which is a poll.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus

from core.asgi_types import Application, Message, Receive, Scope, Send
from core.live import changes, protocol
from core.live.protocol import Terms
from core.live.switchboard import Listener, Switchboard

# Proxies close a connection that is silent for a minute, and the page counts on hearing something.
HEARTBEAT_SECONDS = 20
# After a restart every page comes back at once, and a move must not queue behind them all. With
# fewer, a class that opens its pages together would be turned away by a site that is only slow.
ASKED_AT_ONCE = 16
# Less than a page waits for its first word, so that Django never answers one that has given up.
QUEUE_SECONDS = 2


@dataclass
class Answer:
    status: int = HTTPStatus.INTERNAL_SERVER_ERROR
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes = b""
    terms: Terms | None = None

    async def take(self, message: Message) -> None:
        self.body += message.get("body", b"")
        self.status = message.get("status", self.status)
        for name, value in message.get("headers", ()):
            if name.decode().lower() == protocol.TERMS_HEADER.lower():
                self.terms = Terms.from_header(value)
            # Clearing an ended sign-in's cookie could wipe that of the next player on the tablet.
            elif name.lower() not in (b"content-length", b"set-cookie"):
                self.headers.append((name, value))


class Streams:
    def __init__(self, django: Application, *, most: int) -> None:
        self.most, self.count = most, 0
        self._django = django
        self._asking = asyncio.Semaphore(ASKED_AT_ONCE)
        self._is_closed = False
        self._held: defaultdict[str, list[Listener]] = defaultdict(list)
        self._switchboard = Switchboard()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = await self._ask(scope)
        terms, last_word = answer.terms, answer.body
        await send(
            {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        )
        if terms and self.count < self.most:
            await send(_piece(answer.body))
            del answer
            last_word = await self._hold(terms, scope, receive, send)
        elif terms:
            last_word += protocol.POLL
        await send({"type": "http.response.body", "body": last_word})

    def close(self) -> None:
        """End every stream, and hold no more. Their pages connect again."""
        self._is_closed = True
        self._switchboard.dismiss_all()

    async def _ask(self, scope: Scope) -> Answer:
        async def no_body() -> Message:
            return {"type": "http.request"}

        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._asking.acquire()
        except TimeoutError:
            content_type = (b"content-type", protocol.CONTENT_TYPE.encode())
            return Answer(HTTPStatus.SERVICE_UNAVAILABLE.value, [content_type])
        answer = Answer()
        try:
            await self._django(scope, no_body, answer.take)
        finally:
            self._asking.release()
        return answer

    async def _hold(self, terms: Terms, scope: Scope, receive: Receive, send: Send) -> bytes:
        # Any change on record to the admission may have come just after the view looked.
        known = {terms.admission_topic: 0, terms.topic: terms.total}
        known.pop("", None)
        listener = Listener(dict(known))
        clock = asyncio.get_running_loop().time
        ask_again_at = clock() + terms.admitted_for
        with self._counting(listener, terms), self._switchboard.connecting(listener):
            hang_up = asyncio.create_task(_dismiss_on_hang_up(listener, receive))
            try:
                while not self._is_closed:
                    await _wait(listener, min(HEARTBEAT_SECONDS, ask_again_at - clock()))
                    if listener.last_word is not None:
                        return listener.last_word
                    changed = {topic for topic in known if known[topic] != listener.totals[topic]}
                    known.update(listener.totals)
                    if terms.admission_topic in changed or clock() >= ask_again_at:
                        answer = await self._ask(scope)
                        if not answer.terms:
                            return answer.body if answer.body == protocol.RELOAD else b""
                        ask_again_at = clock() + answer.terms.admitted_for
                    if terms.topic in changed:
                        await send(_piece(protocol.event(changes.stamp(known[terms.topic]))))
                    else:
                        await send(_piece(protocol.STILL_HERE))
                return b""
            finally:
                hang_up.cancel()

    @contextmanager
    def _counting(self, listener: Listener, terms: Terms) -> Iterator[None]:
        """The oldest gives way, since it may belong to a tablet that has left the Wi-Fi."""
        held = self._held[terms.holder]
        held.append(listener)
        for oldest in held[: -terms.most_for_holder]:
            oldest.dismiss(protocol.POLL)
        self.count += 1
        try:
            yield
        finally:
            self.count -= 1
            held.remove(listener)
            if not held:
                del self._held[terms.holder]


async def _wait(listener: Listener, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await listener.woken.wait()
    listener.woken.clear()


async def _dismiss_on_hang_up(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.dismiss()


def _piece(body: bytes) -> Message:
    return {"type": "http.response.body", "body": body, "more_body": True}
