"""What the web server runs. Waiting happens here, on the event loop, and Django does the rest.

Django's own ASGI handler would cost several times the CPU, and spool large bodies to disk.
"""

import gc
from collections.abc import Iterable
from string import punctuation
from typing import Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings

from config import bodies, wsgi
from core import sizes
from ops import tether


def _answer_whole(environ: Any, start_response: Any) -> Iterable[bytes]:
    """In one piece, so that the thread is free again however slowly the browser reads."""
    response = wsgi.application(environ, start_response)
    try:
        return [b"".join(response)]
    finally:
        response.close()


_django: Any = WSGIMiddleware(_answer_whole, workers=settings.WEB_THREADS)
_pages = bodies.WholeBodies(_django, sizes.body_fits, bodies.Bounds())


async def application(scope: bodies.Scope, receive: bodies.Receive, send: bodies.Send) -> None:
    """Anything that holds a connection open belongs beside `_pages`, where it takes no thread."""
    if not scope["query_string"].isascii():  # a2wsgi would fail on it.
        scope["query_string"] = quote_from_bytes(scope["query_string"], punctuation).encode()
    await _pages(scope, receive, send)


tether.end_with_web_server()

# What start-up made lives for good, and most of what a request makes is freed as it ends. By
# default the collector would stop to look through both several times in every page.
gc.freeze()
gc.set_threshold(10_000)
