"""The schools in order of table points per fixture, so that entering more teams gains nothing."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction

from leagues.tables.results import Results, TeamStanding


@dataclass(frozen=True)
class SchoolStanding:
    id: int | None
    name: str
    teams: int
    played: int
    points: int
    through: int  # How many of its teams go through to the knockout.
    place: int = 0

    @property
    def average(self) -> Fraction:
        return Fraction(self.points, self.played or 1)

    @property
    def per_fixture(self) -> float:
        return float(self.average)


def school_table(results: Results) -> list[SchoolStanding]:
    """The sums of the teams' rows, so a knockout adds nothing. Empty unless schools are named."""
    rows: dict[tuple[int | None, str], list[TeamStanding]] = defaultdict(list)
    for table in results.tables:
        for row in table.rows:
            if row.team.school:
                rows[row.team.school_id, row.team.school].append(row)
    schools = [
        SchoolStanding(
            pk,
            name,
            teams=len(own),
            played=sum(row.standing.played for row in own),
            points=sum(row.standing.points for row in own),
            through=sum(row.goes_through for row in own),
        )
        for (pk, name), own in rows.items()
    ]
    schools.sort(key=lambda school: (-school.average, school.name.casefold()))
    averages = [school.average for school in schools]
    return [replace(school, place=averages.index(school.average) + 1) for school in schools]
