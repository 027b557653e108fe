"""A simulated player, who uses the site's own pages and forms. It needs only the standard library.

ann, ben = Player(url), Player(url)
ann.sign_up("ann", "a long password")
ben.sign_up("ben", "a long password")
theirs = ben.accept(ann.challenge(secret="4271"), secret="5830")
mine = ann.open(theirs.path)
mine = ann.guess(mine, "1234")
theirs = ben.refresh(theirs)
"""

import html
import re
import ssl
import time
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

HTMX = {"HX-Request": "true"}
# Seconds. Servers drop idle connections, and a browser quietly opens another.
LONGEST_IDLE = 10


class Unanswered(Exception):
    """The server was away or broken. A form that was being sent may or may not have been taken."""


class Refused(Exception):
    """The server answered, but not as it does when all is well."""


class AlreadyTaken(Refused):
    """The turn that a guess names has been played."""


@dataclass(frozen=True)
class Response:
    status: int
    headers: Message
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()


@dataclass(frozen=True)
class Board:
    """What a player reads from the turn page."""

    path: str
    ticket: str
    stamp: str
    headline: str
    turn: int | None
    """The number that the guess form names, if it is this player's turn to guess."""
    is_over: bool

    @classmethod
    def read(cls, page: str) -> "Board":
        my_turn = re.search(r'<input id="guess"[^>]* name="guess"', page)
        return cls(
            path=_find(r'id="board"[^>]* data-live="([^"]+)"', page),
            ticket=_find(r'data-ticket="([^"]+)"', page),
            stamp=_find(r'data-stamp="([^"]+)"', page),
            headline=_find(r'id="headline"[^>]*>([^<]*)', page),
            turn=int(_find(r'(?s)id="guess-form".*?name="turn" value="(\d+)"', page))
            if my_turn
            else None,
            is_over='class="card ending' in page,
        )

    @property
    def news_path(self) -> str:
        return f"/live/?{urlencode({'ticket': self.ticket})}"

    @property
    def game_id(self) -> str:
        return self.path.split("/")[2]


def _find(pattern: str, page: str) -> str:
    match = re.search(pattern, page)
    if not match:
        raise Refused(f"The page has nothing like {pattern}")
    return html.unescape(match[1])


class Player:
    """One browser: a jar of cookies and one connection that is kept alive."""

    def __init__(self, url: str, *, tls: ssl.SSLContext | None = None, timeout: float = 30) -> None:
        self.cookies: dict[str, str] = {}
        self._tls, self._timeout = tls, timeout
        self._used_at = time.monotonic()
        self._connect(url)

    def move_to(self, url: str) -> None:
        """Carry on at another server of the same site, as a load balancer would arrange."""
        self.close()
        self._connect(url)

    def close(self) -> None:
        self._connection.close()

    def sign_up(self, username: str, password: str, email: str = "") -> None:
        fields = {"username": username, "password1": password, "old_enough": "on"}
        self.submit("/accounts/signup/", fields | {"email": email or f"{username}@example.org"})

    def sign_in(self, login: str, password: str) -> None:
        self.submit("/accounts/login/", {"login": login, "password": password})

    def challenge(self, *, secret: str, **options: str) -> str:
        """The path of the invitation. The challenger moves first unless told otherwise."""
        return self.submit("/challenge/", {"secret": secret, "first_move": "me"} | options)

    def accept(self, invitation: str, *, secret: str) -> Board:
        return self.open(self.submit(invitation, {"secret": secret}))

    def open(self, path: str) -> Board:
        return Board.read(self.get(path).text)

    def refresh(self, board: Board) -> Board:
        """What the page does on hearing of news."""
        return Board.read(self.request("GET", board.path, headers=HTMX, expect=(200,)).text)

    def guess(self, board: Board, code: str) -> Board:
        """Returns only if the server acknowledged the guess."""
        fields = {"form": "guess", "turn": str(board.turn), "guess": code, "confirmed": code}
        response = self.post(board.path, fields, headers=HTMX, expect=(200, 409))
        if response.status == 409:
            raise AlreadyTaken(f"Turn {board.turn} of {board.path} has been played")
        return Board.read(response.text)

    def submit(self, path: str, fields: dict[str, str]) -> str:
        """Open a page and send its form. Returns the path that it leads to."""
        self.get(path)
        return urlsplit(self.post(path, fields).headers["Location"]).path

    def get(self, path: str) -> Response:
        return self.request("GET", path, expect=(200,))

    def post(
        self,
        path: str,
        fields: dict[str, str],
        *,
        headers: dict[str, str] | None = None,
        expect: tuple[int, ...] = (302,),
    ) -> Response:
        body = urlencode(fields | {"csrfmiddlewaretoken": self.cookies.get("csrftoken", "")})
        form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.url}
        return self.request(
            "POST", path, body.encode(), headers=form | (headers or {}), expect=expect
        )

    def request(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        *,
        headers: dict[str, str] | None = None,
        expect: tuple[int, ...],
    ) -> Response:
        if time.monotonic() - self._used_at > LONGEST_IDLE:
            self.close()
        self._used_at = time.monotonic()
        jar = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        try:
            self._connection.request(method, path, body, jar | (headers or {}))
            reply = self._connection.getresponse()
            response = Response(reply.status, reply.headers, reply.read())
        except (OSError, HTTPException) as error:
            self.close()
            raise Unanswered(f"{method} {path}: {error!r}") from error
        for line in response.headers.get_all("Set-Cookie", []):
            for name, cookie in SimpleCookie(line).items():
                self.cookies[name] = cookie.value
        if response.status not in expect:
            failure = Unanswered if response.status >= 500 else Refused
            raise failure(f"{method} {path}: status {response.status}")
        return response

    def _connect(self, url: str) -> None:
        self.url = url.rstrip("/")
        parts = urlsplit(url)
        self._connection = (
            HTTPSConnection(parts.netloc, timeout=self._timeout, context=self._tls)
            if parts.scheme == "https"
            else HTTPConnection(parts.netloc, timeout=self._timeout)
        )


def play_a_game(first: Player, second: Player, **options: str) -> tuple[Board, Board]:
    """Two signed-in players play a classic game, which the first wins in the second round."""
    theirs = second.accept(first.challenge(secret="4271", **options), secret="5830")
    mine = first.open(theirs.path)
    for my_guess, their_guess in (("1234", "5678"), ("5830", "9012")):
        mine = first.guess(first.refresh(mine), my_guess)
        theirs = second.guess(second.refresh(theirs), their_guess)
    return first.refresh(mine), theirs
