"""Which pages the site has, who finds each, and which routes nobody reached."""

from collections import Counter
from dataclasses import dataclass, field
from http import HTTPStatus

from drills.crawl import Answer, Visitor, crawl, routes

# Most routes that refuse GET or send a file show that by themselves. These the crawl cannot tell.
NOT_PAGES = {
    # Asked for by scripts and monitors.
    *("games:poll", "lobby:challenge_poll", "healthz", "admin:autocomplete", "admin:jsi18n"),
    # They only redirect.
    *("schools:scan", "admin:login", "admin:password_change", "admin:view_on_site"),
    "admin:disputes_case_change",
    # POST alone, from buttons that no scene shows.
    *("accounts:retry_address", "lobby:decline", "schools:confirm_import", "schools:reopen"),
    *("schools:delete_class", "schools:renew_cards", "schools:rule_on_proven"),
    *("leagues:drop_organiser", "leagues:propose", "leagues:publish"),
}


@dataclass
class Survey:
    pages: list[tuple[Visitor, list[Answer]]] = field(default_factory=list)
    """One address for each way in which a route is drawn."""
    page_routes: set[str] = field(default_factory=set)
    broken_links: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)


def survey(visitors: list[Visitor]) -> Survey:
    found, drawn, accounted_for = Survey(), set(), set(NOT_PAGES)
    refused: list[tuple[Visitor, Answer]] = []
    for visitor in visitors:
        pages: list[Answer] = []
        found.pages.append((visitor, pages))
        for answer in crawl(visitor, Counter()):
            was_given = answer.path in visitor.paths
            if answer.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND) and not was_given:
                refused.append((visitor, answer))
            elif is_no_page(answer, visitor):
                accounted_for.add(answer.route)
            elif answer.is_page:
                if answer.status == HTTPStatus.OK or not visitor.user:
                    found.page_routes.add(answer.route)
                is_pupil = bool(visitor.user and visitor.user.is_pupil)
                templates = {name for name in answer.templates if is_a_feature(name)}
                way = answer.route, answer.status, is_pupil, is_empty(answer), frozenset(templates)
                if way not in drawn:
                    drawn.add(way)
                    pages.append(answer)
    found.broken_links = [
        f"{visitor.role} is led to {answer.path}, which answers {answer.status}"
        for visitor, answer in refused
        if answer.route not in accounted_for
    ]
    found.page_routes.discard("")
    found.missed = sorted(set(routes()) - found.page_routes - accounted_for)
    return found


def is_a_feature(template: str) -> bool:
    return template.startswith(("games/", "disputes/", "lobby/", "leagues/huddle/"))


def is_empty(answer: Answer) -> bool:
    return b'class="empty' in answer.content


def is_no_page(answer: Answer, visitor: Visitor) -> bool:
    if answer.status == HTTPStatus.OK:
        return not answer.content_type.startswith("text/html")
    is_switched_off = bool(visitor.user and visitor.user.is_superuser) and (
        answer.route.startswith("admin:") and answer.status == HTTPStatus.FORBIDDEN
    )
    return is_switched_off or answer.status == HTTPStatus.METHOD_NOT_ALLOWED
