"""Who has won the league. Pages, mail and certificates all ask here."""

from dataclasses import dataclass
from itertools import groupby

from leagues.rules.qualifying import merit
from leagues.tables.results import PODIUM, Results
from leagues.tables.stored import Contestant


@dataclass(frozen=True)
class Podium:
    """Each list is empty until its place is decided. Only a table's places can be shared."""

    champions: list[Contestant]
    runners_up: list[Contestant]
    third: list[Contestant]

    def __bool__(self) -> bool:
        return bool(self.champions)

    @property
    def places(self) -> list[tuple[int, list[Contestant]]]:
        """Those that are decided."""
        places = enumerate((self.champions, self.runners_up, self.third), start=1)
        return [(place, teams) for place, teams in places if teams]

    def place_of(self, team: Contestant) -> int | None:
        return next((place for place, teams in self.places if team in teams), None)


def podium_of(results: Results) -> Podium:
    """A season that was closed before its knockout began is decided by its table."""
    is_closed = results.league.is_closed
    if (bracket := results.bracket) and (results.knockout_has_begun or not is_closed):
        third = bracket.third_place.winner if bracket.third_place else None
        teams = (bracket.final.winner, bracket.final.loser, third)
        return Podium(*([team] if team else [] for team in teams))
    places: list[list[Contestant]] = [[] for _ in range(PODIUM)]
    if is_closed or results.table_is_settled:
        contenders = [row for row in results.ranking if row.played and row.team not in results.gone]
        ahead = 0
        # Where nobody has won a point, everybody would be champions.
        for _merit, level in groupby(contenders, merit):
            if ahead < PODIUM and any(row.points for row in contenders):
                places[ahead] = [results.teams[row.team] for row in level]
                ahead += len(places[ahead])
    return Podium(*places)
