"""Who has met whom: a square for a small round robin, and otherwise a column for each matchday."""

from collections import defaultdict
from typing import NamedTuple

from games.rules import Fate
from leagues.models import Matchday
from leagues.tables.results import DivisionTable, Results, TeamStanding
from leagues.tables.stored import Contestant

LARGEST_SQUARE = 32
MOST_MATCHDAYS = 10


class Meeting(NamedTuple):
    fate: Fate
    ours: int
    theirs: int


class Square(NamedTuple):
    table: DivisionTable
    rows: list[tuple[TeamStanding, list[list[Meeting] | None]]]  # Against itself, None.


class Cell(NamedTuple):
    rival: Contestant | None  # None for a bye.
    meeting: Meeting | None  # None until it has a result that counts.


class Chart(NamedTuple):
    table: DivisionTable
    rows: list[tuple[TeamStanding, list[list[Cell]]]]
    matchdays: list[Matchday]
    is_whole: bool  # If not, it has only the latest matchdays.


def needs_a_chart(results: Results) -> bool:
    """A Swiss square would be nearly empty, and a large one unreadable."""
    return results.is_swiss or any(len(table.rows) > LARGEST_SQUARE for table in results.tables)


def square(table: DivisionTable) -> Square:
    meetings = defaultdict(list)
    for score in table.scores:
        meetings[score.first, score.second].append(Meeting(*score.seen_by(score.first)))
        meetings[score.second, score.first].append(Meeting(*score.seen_by(score.second)))
    rows = [
        (row, [None if row is to else meetings[row.team.id, to.team.id] for to in table.rows])
        for row in table.rows
    ]
    return Square(table, rows)


def chart(results: Results, table: DivisionTable) -> Chart:
    drawn = [
        each for each in results.matchdays_of(results.table_stage) if results.fixtures[each.pk]
    ]
    matchdays = drawn[-MOST_MATCHDAYS:]
    cells = defaultdict(list)
    for matchday in matchdays:
        cells[matchday.bye_id, matchday.pk].append(Cell(None, None))
        for stored in results.fixtures[matchday.pk]:
            score = stored.score(results.league.game_count)
            for team, rival in (stored.pair, stored.pair[::-1]):
                if not results.teams[rival].dropped_out:
                    meeting = Meeting(*score.seen_by(team)) if score else None
                    cells[team, matchday.pk].append(Cell(results.teams[rival], meeting))
    rows = [(row, [cells[row.team.id, each.pk] for each in matchdays]) for row in table.rows]
    return Chart(table, rows, matchdays, is_whole=matchdays == drawn)
