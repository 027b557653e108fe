"""A real SMTP server on loopback, in a process of its own, that counts what it is sent."""

import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any

from aiosmtpd.controller import Controller

from tools.drills.processes import free_port


class Counter:
    def __init__(self, count: Any) -> None:
        self.count = count

    async def handle_DATA(self, *args: Any) -> str:
        self.count.value += 1
        return "250 OK"


@contextmanager
def mail_sink() -> Iterator[tuple[str, Callable[[], int]]]:
    """Its EMAIL_URL, and a function that says how many messages have arrived."""
    port, count, ready = free_port(), multiprocessing.Value("i", 0), multiprocessing.Event()
    process = multiprocessing.Process(target=_serve, args=[port, count, ready], daemon=True)
    process.start()
    try:
        ready.wait(30)
        yield f"smtp://127.0.0.1:{port}", lambda: count.value
    finally:
        process.terminate()


def _serve(port: int, count: Any, ready: Any) -> None:
    Controller(Counter(count), hostname="127.0.0.1", port=port).start()
    ready.set()
    Event().wait()
