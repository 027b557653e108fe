"""Matches and leagues, as plain values and functions. Nothing here knows of the site."""

from leagues.rules.pairings import round_robin

__all__ = ["round_robin"]
