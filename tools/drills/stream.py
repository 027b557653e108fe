"""A simulated page's stream. Light enough that one process can hold thousands."""

import asyncio
import ssl
from collections.abc import AsyncGenerator, Mapping
from contextlib import closing
from urllib.parse import urlsplit

from tools.drills.player import Unanswered


async def words(
    url: str, path: str, cookies: Mapping[str, str], *, tls: ssl.SSLContext | None = None
) -> AsyncGenerator[str, None]:
    """What the site says, until it hangs up."""
    site = urlsplit(url)
    jar = "; ".join(f"{name}={value}" for name, value in cookies.items())
    headers = f"Host: {site.netloc}\r\nCookie: {jar}\r\nHX-Request: true\r\nConnection: close"
    try:
        reader, writer = await asyncio.open_connection(site.hostname, site.port, ssl=tls)
        with closing(writer):
            writer.write(
                f"GET {path} HTTP/1.1\r\n{headers}\r\nAccept: text/event-stream\r\n\r\n".encode()
            )
            if b" 200 " not in (status := await reader.readline()):
                raise Unanswered(f"The stream was answered with {status!r}")
            async for line in reader:
                if line.startswith(b"data: "):
                    yield line[6:].strip().decode()
    except OSError as error:
        raise Unanswered(f"The stream failed: {error!r}") from error
