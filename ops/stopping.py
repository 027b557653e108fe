"""Hearing that the web server has been told to stop, which ASGI says only once it has stopped.

Until then the server waits for every answer to end, and a stream never would.
"""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from types import FrameType

STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM]
if sys.platform == "win32":
    STOP_SIGNALS.append(signal.SIGBREAK)


@cache
def call_at_stop(callback: Callable[[], None]) -> None:
    """Call this from a request, because the server sets its own handlers after loading the site."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def handle(theirs: Callable[..., object], number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        theirs(number, frame)

    for number in STOP_SIGNALS:
        if callable(theirs := signal.getsignal(number)):
            signal.signal(number, partial(handle, theirs))
