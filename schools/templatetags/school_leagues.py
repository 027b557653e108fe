"""The parts that schools add to a league's pages."""

from typing import Any

from django import template

from leagues.access import Visit
from leagues.season.idle_teams import Idle

register = template.Library()


@register.inclusion_tag("leagues/schools/idle_teams.html")
def idle_teams(visit: Visit, idle: list[Idle]) -> dict[str, Any]:
    return {"idle": idle}
