"""A turn page that is left open, and so is fetched again only when its stream says to."""

from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from urllib.parse import urlsplit

from core.live import protocol
from tools.drills.player import HTMX, Board, Player, Refused, Unanswered

# Longer than a server waits for its database before it ends its streams, and less than a heartbeat.
QUIET_SECONDS = 15


class OpenBoard:
    def __init__(self, player: Player, board: Board) -> None:
        self.player, self.board = player, board
        self._stream: HTTPResponse | None = None

    def listen(self) -> HTTPResponse:
        """Connect, to whichever server the player is at, unless the stream is open already."""
        try:
            self._stream = self._stream or self._connect()
        except (OSError, HTTPException) as error:
            raise Unanswered(f"A stream could not open: {error!r}") from error
        return self._stream

    def hears_news(self) -> bool:
        """False if the stream stays open and has none. Raises `Unanswered` if it is lost."""
        try:
            for line in self.listen():
                word = line.decode().removeprefix("data: ").strip()
                if word in {"reload", "poll"}:
                    raise Refused(f"The stream of {self.board.path} said {word}")
                if word not in {"", "still-here", self.board.stamp}:
                    return True
        except (OSError, HTTPException) as error:
            self.close()
            if isinstance(error, TimeoutError):
                return False
            raise Unanswered(f"A stream failed: {error!r}") from error
        self.close()
        raise Unanswered("A stream ended")

    def close(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream = None

    def _connect(self) -> HTTPResponse:
        connection = HTTPConnection(urlsplit(self.player.url).netloc, timeout=QUIET_SECONDS)
        jar = "; ".join(f"{name}={value}" for name, value in self.player.cookies.items())
        headers = HTMX | {"Cookie": jar, "Accept": protocol.CONTENT_TYPE, "Connection": "close"}
        connection.request("GET", self.board.news_path, headers=headers)
        stream = connection.getresponse()
        if stream.status != HTTPStatus.OK:
            stream.close()
            raise Unanswered(f"A stream was answered with status {stream.status}")
        return stream
