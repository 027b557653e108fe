"""What a page is told, and what the view that admits it tells `streams`.

Every message is a server-sent event of one word: a stamp, or one of those below.
"""

import json
from typing import NamedTuple

PATH = "/live/"
CONTENT_TYPE = "text/event-stream"
TERMS_HEADER = "X-Stream-Terms"


def event(word: str) -> bytes:
    return f"data: {word}\n\n".encode()


RELOAD = event("reload")  # The page was drawn for a sign-in that has ended.
POLL = event("poll")  # There is no room for this stream.
STILL_HERE = event("still-here")


class Terms(NamedTuple):
    """On which a stream may be held open."""

    topic: str
    total: int
    # The view is asked again when this topic changes, and in any case after these seconds.
    admission_topic: str
    admitted_for: float
    holder: str
    most_for_holder: int

    def as_header(self) -> str:
        return json.dumps(self)

    @classmethod
    def from_header(cls, value: bytes) -> "Terms":
        return cls(*json.loads(value))
