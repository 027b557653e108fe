"""What a league may know of the schools in it."""

from django.db.models import QuerySet

from games.models import Panel
from leagues import hooks
from leagues.models import League


def schools_among(panels: QuerySet[Panel]) -> dict[int, hooks.School]:
    return {school.panel_id: school for find in hooks.schools for school in find(panels)}


def schools_in(league: League) -> dict[int, hooks.School]:
    """By the id of each school's panel."""
    return schools_among(league.schools.all()) if league.is_for_schools else {}
