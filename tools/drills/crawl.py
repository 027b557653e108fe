"""Following the site's links and forms as one person, with GET alone."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from html.parser import HTMLParser
from typing import Any, Self
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.test import Client
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from accounts.models import User

GATE = "accounts/gate.html"
HOST = {"host": "127.0.0.1"}
# How many addresses of one route to try. Most routes show the same page for each.
USUAL_TRIES = 2
TRIES = {"games:game": 8, "leagues:fixture": 15, "leagues:entry": 7, "leagues:table": 4}


@dataclass
class Visitor:
    role: str
    user: User | None
    paths: list[str] = field(default_factory=list)
    """Addresses that reach them by mail or by hand. They look for the rest from the home page."""
    posts: list[tuple[str, dict[str, list[str]]]] = field(default_factory=list)
    """Forms that show something new only when sensibly filled in."""

    @cached_property
    def client(self) -> Client:
        client = Client(headers=HOST)
        if self.user:
            client.force_login(self.user)
        return client


@dataclass
class Answer:
    path: str
    route: str
    status: int
    content_type: str
    content: bytes
    templates: frozenset[str]
    sent_to: str = ""
    """The route that took the form, if this answers one."""
    is_staged: bool = False
    """Asking for `path` would not show this again."""

    @classmethod
    def of(cls, response: Any, *, sent_to: str = "", is_staged: bool = False) -> Self:
        path = response.wsgi_request.get_full_path()
        templates = frozenset(template.name or "" for template in response.templates)
        return cls(
            path,
            route_of(path),
            response.status_code,
            response.get("Content-Type", ""),
            response.getvalue(),
            templates,
            sent_to,
            # The browser's server sends no mail, and so would ask nobody for an address.
            is_staged or GATE in templates,
        )

    @property
    def is_page(self) -> bool:
        return self.content.lstrip()[:15].lower() == b"<!doctype html>"


class Links(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[str] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        wanted = ("href", "action", "formaction", "value")
        self.found += [
            value
            for name, value in attrs
            if value and name in wanted and (name != "value" or value.startswith(settings.SITE_URL))
        ]


def routes(patterns: Iterable[Any] | None = None, namespace: str = "") -> Iterator[str]:
    """The name of every named URL."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from routes(entry.url_patterns, inner)
        elif entry.name:
            yield namespace + entry.name


def route_of(path: str) -> str:
    try:
        return resolve(urlsplit(path).path).view_name
    except Resolver404:
        return ""


def crawl(visitor: Visitor, tries: Counter[tuple[str, str]]) -> Iterator[Answer]:
    """Visitors who share `tries` leave out the routes that an earlier one has been through."""
    client = visitor.client
    waiting = deque([*visitor.paths, "/"])
    seen = set(waiting)
    while waiting:
        path = waiting.popleft()
        response = client.get(path)
        answer = Answer.of(response)
        yield answer
        links = Links(answer.content.decode()).found if answer.is_page else []
        for link in [*links, response.get("Location", "")]:
            target = urljoin(path, link.removeprefix(settings.SITE_URL)).partition("#")[0]
            if target in seen or urlsplit(target).netloc or target.startswith(settings.STATIC_URL):
                continue
            if not target.startswith("/"):
                continue
            seen.add(target)
            route = route_of(target)
            found = resolve(urlsplit(target).path).kwargs if route else {}
            kind = route, found.get("league_id", "") + found.get("what", "")
            tries[kind] += 1
            if tries[kind] <= TRIES.get(route, USUAL_TRIES):
                waiting.append(target)
