"""What a person does on the site, which shapes their home page and their navigation.

Every whole page needs it, so there it comes with the query that loads the session.
A role grants nothing: each page checks access for itself.
"""

from enum import StrEnum
from typing import Any

from django.http import HttpRequest

from core import sql
from core.http import is_htmx


class Role(StrEnum):
    PUPIL = "pupil"
    TEACHER = "teacher"
    ORGANISER = "organiser"
    IN_A_TEAM = "in_a_team"
    IN_A_LEAGUE = "in_a_league"


# Filled by upper apps: the tables, and the test, that give the user `{user}` a role.
found_in: dict[Role, str] = {}


def columns(user_column: str) -> str:
    """To add to a query's own columns. `read` takes the row."""
    return "".join(
        f", EXISTS (SELECT 1 FROM {rows.format(user=user_column)}) AS {role}"
        for role, rows in found_in.items()
    )


def read(row: dict[str, Any]) -> frozenset[Role]:
    return frozenset(role for role in found_in if row[role])


def are_needed_for(request: HttpRequest) -> bool:
    """Moves, parts of pages and streams are most of the traffic, and seldom ask.

    They are spared the longer query, which PostgreSQL takes twice as long to plan.
    """
    is_stream = request.META.get("HTTP_ACCEPT") == "text/event-stream"
    return request.method == "GET" and not (is_htmx(request) or is_stream)


def roles_of(request: HttpRequest) -> frozenset[Role]:
    user = request.user
    if not user.is_authenticated:
        return frozenset()
    stored: frozenset[Role] | None = getattr(request.session, "roles", None)
    if stored is None:
        [row] = sql.select(f"SELECT 1 {columns('%(user)s')}", user=user.pk)
        stored = read(row)
    return stored | {Role.PUPIL} if user.is_pupil else stored
