"""Matches and leagues, as plain values and functions. Nothing here knows of the site."""

from leagues.rules.knockout import bracket
from leagues.rules.pairings import round_robin
from leagues.rules.swiss import swiss_round

__all__ = ["bracket", "round_robin", "swiss_round"]
