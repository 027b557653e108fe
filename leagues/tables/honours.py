"""The podium in words, as pages, the projector and certificates give it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.models import League
from leagues.tables.podium import podium_of
from leagues.tables.results import Results
from leagues.tables.stored import Contestant


class Honour(NamedTuple):
    title: str
    teams: list[Contestant]  # Several, if they share it.


@dataclass(frozen=True)
class Honours:
    places: list[Honour]  # The champions first.
    is_provisional: bool  # An open case could still change them.


def honours_of(results: Results) -> Honours | None:
    """None until there is a champion."""
    if not (podium := podium_of(results)):
        return None
    deciding = {each.match_id for each in results.knockout_fixtures if each.has_begun}
    return Honours(
        [Honour(title_of(place, results.league), teams) for place, teams in podium.places],
        is_provisional=bool(results.disputed & deciding if deciding else results.disputed),
    )


def title_of(place: int, league: League) -> str:
    if league.has_teams:
        return (_("Champions"), _("Runners-up"), _("Third place"))[place - 1]
    return (_("Champion"), _("Runner-up"), _("Third place"))[place - 1]
