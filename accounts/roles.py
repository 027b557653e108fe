"""What a person does on the site, which shapes their home page and their navigation.

Every page needs it, so it comes with the query that loads the session and costs none of its own.
A role grants nothing: each page checks access for itself.
"""

from enum import StrEnum
from typing import Any

from django.http import HttpRequest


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


def roles_of(request: HttpRequest) -> frozenset[Role]:
    """As the request began."""
    if not request.user.is_authenticated:
        return frozenset()
    stored: frozenset[Role] = request.session.roles  # type: ignore[attr-defined]
    return stored | {Role.PUPIL} if request.user.is_pupil else stored
