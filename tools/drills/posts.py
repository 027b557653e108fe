"""The screens that only sending a form leads to. Whatever a form changes is undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.db import transaction
from django.test import Client

from tools.drills.crawl import Answer, Visitor, route_of

TYPED = {"text", "email", "password", "search", "number", "date", "time", "textarea"}
TOO_LONG = "too long " * 300
Fields = dict[str, list[str]]


@dataclass
class Form:
    action: str
    values: Fields = field(default_factory=dict)
    hidden: set[str] = field(default_factory=set)
    typed: set[str] = field(default_factory=set)
    buttons: list[dict[str, str]] = field(default_factory=list)

    def fillings(self) -> Iterator[Fields]:
        """As it came, emptied, and with far too much in each field."""
        yield self.values
        if self.typed or set(self.values) - self.hidden:
            yield {name: self.values[name] for name in self.hidden}
        if self.typed:
            yield self.values | {name: [TOO_LONG] for name in self.typed}


class Forms(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[Form] = []
        self._form, self._select = Form(""), ""
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        form, name, value = self._form, given.get("name", ""), given.get("value", "")
        kind = given.get("type", {"input": "text", "button": "submit"}.get(tag, tag))
        if tag == "form":
            self._form = Form(given.get("action", ""))
            if given.get("method", "").lower() == "post":
                self.found.append(self._form)
        elif kind == "submit":
            form.buttons.append(given)
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in form.values):
            form.values[self._select] = [value]
        elif name and (kind in TYPED or kind == "hidden" or "checked" in given):
            form.values.setdefault(name, []).append(value or ("on" if "checked" in given else ""))
            if "checked" not in given:
                (form.hidden if kind == "hidden" else form.typed).add(name)


@contextmanager
def undone(client: Client) -> Iterator[None]:
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies = cookies


def send(visitor: Visitor, path: str, fields: Fields, *, times: int = 1) -> Answer:
    with undone(visitor.client):
        for _ in range(times):
            response = visitor.client.post(path, fields, follow=True)
    return Answer.of(response, sent_to=route_of(path), is_staged=True)


def send_forms(visitor: Visitor, page: Answer, tried: set[object]) -> Iterator[Answer]:
    """Press each of the page's buttons, unless `tried` has one like it."""
    for form in Forms(page.content.decode()).found:
        for button in form.buttons:
            path = urljoin(page.path, button.get("formaction", form.action)).partition("#")[0]
            name = button.get("name", "")
            pressed = {name: [button.get("value", "")]} if name else {}
            purpose = (form.values | pressed).get("form", [""])[0]
            kind = route_of(path), purpose, name, frozenset(form.values)
            if kind not in tried:
                tried.add(kind)
                yield from (send(visitor, path, fields | pressed) for fields in form.fillings())
