"""Who gets which certificate."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.tables.honours import title_of
from leagues.tables.podium import podium_of
from leagues.tables.results import Results
from leagues.tables.stored import Contestant
from leagues.tables.team_season import last_boxes


class Prize(NamedTuple):
    team: Contestant
    title: str
    is_shared: bool = False
    within: str = ""  # A division, unless it is for the whole league.


class Certificate(NamedTuple):
    prize: Prize
    won: int
    played: int


def certificates_of(results: Results, *, for_everyone: bool) -> list[Certificate]:
    """The league's podium, then each division's. `for_everyone` adds one for every other team."""
    prizes = [*_podium(results), *_divisions(results)]
    if for_everyone:
        winners = {prize.team for prize in prizes}
        prizes += [prize for prize in _for_taking_part(results) if prize.team not in winners]
    rows = [row for table in results.tables for row in table.rows]
    won = Counter({row.team: row.standing.won for row in rows})
    played = Counter({row.team: row.standing.played for row in rows})
    for tie in results.bracket.ties if results.bracket else ():
        if tie.winner and tie.loser:
            won[tie.winner] += 1
            played.update([tie.winner, tie.loser])
    return [Certificate(prize, won[prize.team], played[prize.team]) for prize in prizes]


def _podium(results: Results) -> Iterator[Prize]:
    """A lone table's are as things stand, so that they can be printed before the last day."""
    if len(results.tables) == 1 and not (results.knockout_stage or podium_of(results)):
        for row in results.tables[0].rows:
            if row.prize:
                title = title_of(row.prize, results.league)
                yield Prize(row.team, title, row.standing.is_shared)
    for place, teams in podium_of(results).places:
        yield from (Prize(team, title_of(place, results.league), len(teams) > 1) for team in teams)


def _divisions(results: Results) -> Iterator[Prize]:
    titles = (_("First place"), _("Second place"), _("Third place"))
    for table in results.tables if len(results.tables) > 1 else ():
        for row in table.rows:
            if row.prize:
                title = titles[row.prize - 1]
                yield Prize(row.team, title, row.standing.is_shared, str(table.division))


def _for_taking_part(results: Results) -> Iterator[Prize]:
    titles = {2: _("Finalist"), 4: _("Semi-finalist"), 8: _("Quarter-finalist")}
    if results.league.has_teams:
        titles = {2: _("Finalists"), 4: _("Semi-finalists"), 8: _("Quarter-finalists")}
    reached = {
        pk: titles.get(4 if box.is_third_place else box.matchday.teams_left)
        for pk, box in last_boxes(results).items()
        if results.table_stage or box.matchday != results.matchdays[0]
    }
    in_order = [row.team.id for table in results.tables for row in table.rows] or results.by_lot
    for team in (results.teams[pk] for pk in in_order if pk not in results.gone):
        yield Prize(team, reached.get(team.id) or _("Well played"))
