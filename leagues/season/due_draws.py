"""What each draw should be, going by the results as they stand. Nothing here writes."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from leagues.models import Matchday, Seed, Stage
from leagues.rules import bracket
from leagues.rules.standings import standings
from leagues.rules.swiss import pair_table
from leagues.tables.results import Results
from leagues.tables.stored import Stored


class Pairing(NamedTuple):
    first: int
    second: int
    slot: int | None = None

    def is_drawn_as(self, fixture: Stored) -> bool:
        """Who moves first is not worth a redraw."""
        return (self.slot, {self.first, self.second}) == (fixture.slot, set(fixture.pair))


@dataclass(frozen=True)
class Draw:
    """As much of a matchday as the results decide so far."""

    pairings: list[Pairing] = field(default_factory=list)
    bye: int | None = None
    is_complete: bool = False


def due_draw(results: Results, matchday: Matchday) -> Draw:
    """For a Swiss or knockout matchday."""
    return _swiss(results, matchday) if matchday.stage.is_swiss else _knockout(results, matchday)


def due_seeds(results: Results, stage: Stage) -> list[Seed]:
    """None are due until the table is settled, and an organiser has confirmed who goes through."""
    if not stage.places and results.knockout_has_begun:
        return results.seeds
    if stage.places and not (stage.confirmed_at and results.table_is_settled):
        return []
    teams = results.qualifiers
    divisions = {team: results.teams[team].division_id for team in teams}
    pairs = bracket(teams, divisions if len(results.divisions) > 1 else None)
    slots = {team: slot for slot, pair in enumerate(pairs) for team in pair}
    return [
        Seed(stage=stage, entry_id=team, number=number, slot=slots[team])
        for number, team in enumerate(teams, start=1)
    ]


def fixtures_lost_by_redrawing(results: Results, matchday: Matchday) -> list[int]:
    """Those of this matchday, by id."""
    drawn, pairings = results.fixtures[matchday.pk], due_draw(results, matchday).pairings
    if results.bracket and matchday == results.bracket.rounds[0].matchday:
        slots = defaultdict(list)
        for seed in due_seeds(results, matchday.stage):
            slots[seed.slot].append(seed.entry_id)
        pairings = [Pairing(each[0], each[-1], slot) for slot, each in slots.items()]
    return [each.pk for each in drawn if not any(p.is_drawn_as(each) for p in pairings)]


def _knockout(results: Results, matchday: Matchday) -> Draw:
    assert results.bracket
    ties = [tie for tie in results.bracket.ties_on(matchday) if not tie.is_bye]
    pairings = [Pairing(*tie.due, tie.slot) for tie in ties if tie.due]
    return Draw(pairings, is_complete=results.bracket.is_seeded and len(pairings) == len(ties))


def _swiss(results: Results, matchday: Matchday) -> Draw:
    earlier = [each for each in results.matchdays if each.number < matchday.number]
    if not results.are_settled(earlier):
        return Draw()
    drawn = results.fixtures[matchday.pk]
    if any(fixture.has_begun for fixture in drawn):
        # Teams that have come or gone since then change only the matchdays after it.
        playing = {matchday.bye_id, *chain(*(fixture.pair for fixture in drawn))}
    else:
        playing = {team for team in results.by_lot if team not in results.gone}
    rows = standings(results.by_lot, results.scores_of(earlier), swiss=True)
    table = {row.team: row.points for row in rows if row.team in playing}
    history: list[tuple[int, int | None]] = [(each.bye_id, None) for each in earlier if each.bye_id]
    history += [fixture.pair for each in earlier for fixture in results.fixtures[each.pk]]
    schools = {pk: entry.school_id for pk, entry in results.entries.items()}
    pairs = pair_table(table, history, schools, [fixture.pair for fixture in drawn])
    bye = next(iter(set(table) - set(chain(*pairs))), None) if pairs else None
    return Draw([Pairing(*pair) for pair in pairs], bye, is_complete=True)
