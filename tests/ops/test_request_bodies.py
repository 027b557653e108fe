"""Gathering bodies, with a queue for each connection. test_serve.py has the real server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

from core.request_bodies import Bounds, WholeBodies

LARGEST = 1000


def on_an_event_loop(test):
    """In a thread, because the browser tests leave a loop running in this one."""

    @wraps(test)
    def run():
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, asyncio.wait_for(test(), 30)).result()

    return run


async def echo(scope, receive, send):
    told = dict(scope["headers"]).get(b"content-length")
    await send({"status": 200, "seen": (told, (await receive())["body"])})


def server(app=echo, **bounds):
    return WholeBodies(app, lambda path, size: size <= LARGEST, Bounds(**{"small": 10} | bounds))


class Request:
    def __init__(self, server, length=None):
        framing = (b"content-length", b"%d" % length) if length else (b"transfer-encoding", b"")
        self.pieces, self.sent = asyncio.Queue(), asyncio.Queue()
        scope = {"path": "/", "headers": [framing]}
        self.served = asyncio.create_task(server(scope, self.pieces.get, self.sent.put))

    async def send(self, piece, *, more=True):
        self.pieces.put_nowait({"type": "http.request", "body": piece, "more_body": more})
        await asyncio.sleep(0.001)
        return self

    async def answer(self):
        start = await self.sent.get()
        return start.get("seen", start["status"])


@on_an_event_loop
async def test_the_application_starts_only_when_the_body_is_whole():
    request = await Request(server()).send(b"guess=")
    assert request.sent.empty()
    await request.send(b"1234", more=False)
    assert await request.answer() == (b"10", b"guess=1234")


@on_an_event_loop
async def test_half_a_form_is_never_acted_on():
    for ending in ({"type": "http.disconnect"}, {"type": "http.request"}):
        request = await Request(server(), 10).send(b"guess=12")
        request.pieces.put_nowait(ending)
        await request.served
        assert request.sent.empty()


@on_an_event_loop
async def test_a_silent_or_endless_body_is_given_up_on():
    assert await Request(server(silent_seconds=0.01), 10).answer() == 408
    dripping = Request(server(total_seconds=0.05))
    while dripping.sent.empty():
        await dripping.send(b"")
    assert await dripping.answer() == 408


@on_an_event_loop
async def test_of_a_body_that_is_too_big_only_the_size_is_passed_on():
    for length in (1200, None):
        request = await Request(server(), length).send(b"x" * 600)
        await request.send(b"x" * 600)
        await request.send(b"", more=False)
        assert await request.answer() == (b"1200", b"")


@on_an_event_loop
async def test_when_memory_runs_short_the_longest_silent_body_makes_way():
    site = server(memory=250)
    first, second = [await Request(site).send(b"x" * 100) for _ in range(2)]
    await first.send(b"x")
    third = await Request(site).send(b"y" * 100, more=False)
    await first.send(b"", more=False)
    assert [await each.answer() for each in (first, second, third)] == [
        (b"101", b"x" * 101),
        408,
        (b"100", b"y" * 100),
    ]


@on_an_event_loop
async def test_a_body_counts_until_it_is_answered_but_a_small_one_always_gets_in():
    django_is_free = asyncio.Event()

    async def busy(*request):
        await django_is_free.wait()
        await echo(*request)

    site = server(busy, memory=100)
    requests = [await Request(site).send(b"x" * size, more=False) for size in (100, 50, 4)]
    django_is_free.set()
    assert [await each.answer() for each in requests] == [
        (b"100", b"x" * 100),
        408,
        (b"4", b"xxxx"),
    ]
    assert await (await Request(site).send(b"x" * 100, more=False)).answer() != 408
