"""Which pages the site has, who finds each, and which routes nobody reached."""

import re
from collections import Counter
from dataclasses import dataclass, field
from http import HTTPStatus

from django.conf import settings

from tools.drills.crawl import GATE, Answer, Visitor, crawl, routes
from tools.drills.mishaps import mishaps
from tools.drills.posts import send, send_forms
from tools.drills.sign_in_scenes import sign_in_screens

NOTICE = re.compile(rb'class="(empty|errorlist|notice \w+|messagelist)(?![^>]* hidden)')

# Most routes that refuse GET or send a file show that by themselves. These the crawl cannot tell.
NOT_PAGES = {
    # Asked for by scripts and monitors.
    *("healthz", "manifest", "admin:autocomplete", "admin:jsi18n"),
    "accounts:news",
    # They only redirect.
    *("schools:scan", "admin:login", "admin:password_change", "admin:view_on_site"),
    "openid_connect_callback",
    "puzzles:new",
    "admin:privacy_operator_changelist",
    # POST alone, from buttons that no scene shows.
    *("accounts:retry_address", "schools:reopen", "schools:delete_class", "schools:renew_cards"),
    *("schools:rule_on_proven", "schools:require_two_factor"),
    *("puzzles:daily_carry_over", "puzzles:daily_forget"),
}


@dataclass
class Survey:
    pages: list[tuple[Visitor, list[Answer]]] = field(default_factory=list)
    """One answer for each way in which a route is drawn."""
    page_routes: set[str] = field(default_factory=set)
    other_routes: set[str] = field(default_factory=set)
    templates: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)
    _ways: set[object] = field(default_factory=set)

    def note(self, visitor: Visitor, answer: Answer) -> bool:
        """Whether this answer is a screen unlike any so far."""
        if answer.sent_to:
            self.other_routes.add(answer.sent_to)
        if is_no_page(answer, visitor):
            self.other_routes.add(answer.route)
            return False
        if not answer.is_page:
            return False
        if answer.route and (answer.status == HTTPStatus.OK or not visitor.user):
            self.page_routes.add(answer.route)
        way = way_of(answer, visitor)
        if way in self._ways and answer.templates <= self.templates:
            return False
        self._ways.add(way)
        self.templates |= answer.templates
        return True


def survey(visitors: list[Visitor]) -> Survey:
    found = Survey()
    refused: list[tuple[Visitor, Answer]] = []
    for visitor in visitors:
        pages: list[Answer] = []
        found.pages.append((visitor, pages))
        for answer in crawl(visitor, Counter()):
            # The gate's page is no dead end: it says what to do first, and leads back.
            is_meant = answer.path in visitor.paths or GATE in answer.templates
            if answer.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND) and not is_meant:
                refused.append((visitor, answer))
            elif found.note(visitor, answer):
                pages.append(answer)
    tried: set[object] = set()
    for visitor, pages in found.pages:
        answers = [send(visitor, path, fields) for path, fields in visitor.posts]
        answers += [each for page in pages + answers for each in send_forms(visitor, page, tried)]
        if not visitor.user:
            answers += [*mishaps(visitor), *sign_in_screens()]
        pages += [answer for answer in answers if found.note(visitor, answer)]

    no_pages = found.other_routes | NOT_PAGES
    found.faults = [
        *(
            f"{visitor.role} is led to {answer.path}, which answers {answer.status}"
            for visitor, answer in refused
            if answer.route not in no_pages - found.page_routes
        ),
        *(f"{name}: never reached" for name in sorted({*routes()} - found.page_routes - no_pages)),
        *(f"{name}: never shown" for name in sorted(page_templates() - found.templates)),
    ]
    return found


def page_templates() -> set[str]:
    folder = settings.BASE_DIR / "templates"
    paths = (path.relative_to(folder) for path in folder.rglob("*.html"))
    return {path.as_posix() for path in paths if "mail" not in path.parts}


def way_of(answer: Answer, visitor: Visitor) -> object:
    notices = frozenset(NOTICE.findall(answer.content))
    if answer.is_staged and answer.route.startswith("admin:"):
        return "admin", notices  # The admin draws all its forms alike.
    is_pupil = bool(visitor.user and visitor.user.is_pupil)
    features = frozenset(filter(is_a_feature, answer.templates))
    return answer.route, answer.status, is_pupil, notices, features


def is_a_feature(template: str) -> bool:
    leagues = ("leagues/huddle/", "leagues/spectators/", "leagues/tables/")
    return template.startswith(("games/", "disputes/", "lobby/", *leagues))


def is_no_page(answer: Answer, visitor: Visitor) -> bool:
    if answer.status == HTTPStatus.OK:
        return not answer.content_type.startswith("text/html")
    is_switched_off = bool(visitor.user and visitor.user.is_superuser) and (
        answer.route.startswith("admin:") and answer.status == HTTPStatus.FORBIDDEN
    )
    return is_switched_off or answer.status == HTTPStatus.METHOD_NOT_ALLOWED
