from collections import defaultdict
from typing import NamedTuple

from games.rules import Fate
from leagues.tables.results import DivisionTable, TeamStanding


class Meeting(NamedTuple):
    fate: Fate
    ours: int
    theirs: int


def cross_table(table: DivisionTable) -> list[tuple[TeamStanding, list[list[Meeting] | None]]]:
    """Each team's results against each other, in the table's order. Against itself, None."""
    meetings = defaultdict(list)
    for score in table.scores:
        meetings[score.first, score.second].append(Meeting(*score.seen_by(score.first)))
        meetings[score.second, score.first].append(Meeting(*score.seen_by(score.second)))
    return [
        (row, [None if row is to else meetings[row.team.id, to.team.id] for to in table.rows])
        for row in table.rows
    ]
