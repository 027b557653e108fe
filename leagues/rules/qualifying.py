"""Ranking teams across divisions."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from leagues.rules.standings import Standing


def merit(row: Standing) -> tuple[int, Fraction, Fraction]:
    """Lower is better. Divisions differ in size, so points and games count per fixture played."""
    played = row.played or 1
    return row.place, -Fraction(row.points, played), -Fraction(row.games_for, played)


def order_of_merit(rows: Iterable[Standing], lots: Mapping[int, int]) -> list[Standing]:
    """Best first. Of teams that are level, the one that drew the lower lot comes first."""
    return sorted(rows, key=lambda row: (merit(row), lots[row.team], row.team))
