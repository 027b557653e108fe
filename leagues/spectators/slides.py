"""A league as the pages that a projector turns. `projector.css` has room for these counts."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from leagues.models import Matchday
from leagues.tables.bracket_layout import CLOSING_COLUMNS, boxes_by_fixture, columns_of, cut
from leagues.tables.honours import honours_of
from leagues.tables.results import DivisionTable, Results, TeamStanding
from leagues.tables.school_table import school_table

T = TypeVar("T")

ROWS = 10
ROWS_OF_A_SMALL_TABLE = 4  # Two of these stand one above the other.
TABLES_ACROSS = 2
FIXTURES = 8
BOXES = 4
TEAMS_ON_THE_PODIUM = 4


class Slide(NamedTuple):
    id: str  # A screen stays on it for as long as this lasts.
    kind: str
    title: str
    content: object

    @property
    def template(self) -> str:
        return f"leagues/spectators/{self.kind}.html"


class Panel(NamedTuple):
    table: DivisionTable
    rows: Sequence[TeamStanding]


def slides_of(results: Results) -> list[Slide]:
    """The news comes first. A knockout takes the place of the tables once it is drawn."""
    champions = list(_champions(results))
    is_abandoned = results.league.is_closed and not results.knockout_has_begun
    if results.seeds and not (is_abandoned and results.table_stage):
        at_the_end = _schools(results) if champions else ()
        return [*champions, *_fixtures(results), *_bracket(results), *at_the_end]
    return [*champions, *_fixtures(results), *_tables(results), *_schools(results)]


def _champions(results: Results) -> Iterator[Slide]:
    if not (honours := honours_of(results)):
        return
    # Divisions that never meet can leave many teams level.
    named = [(title, team) for title, teams in honours.places for team in teams]
    winners = honours.places[0].teams
    for index, share in enumerate(_evenly(named, TEAMS_ON_THE_PODIUM)):
        content = {
            "title": honours.places[0].title,
            "winners": [team for _title, team in share if team in winners],
            "others": [(title, team) for title, team in share if team not in winners],
            "is_provisional": honours.is_provisional,
        }
        yield Slide(f"champions-{winners[0].id}-{index}", "champions", _("The result"), content)


def _fixtures(results: Results) -> Iterator[Slide]:
    """Those of a finals day or a knockout, which a room follows as they are played."""
    if not (matchday := _matchday_in_hand(results)):
        return
    lines = results.lines(results.league.fixtures.filter(matchday=matchday, is_redrawn=False))
    boxes = boxes_by_fixture(results) if matchday.stage.is_knockout else {}
    lines.sort(key=lambda line: line.slot or 0)
    state = "playing" if any(line.is_open for line in lines) else "next"
    title = _("Now playing: %(matchday)s") if state == "playing" else _("Next: %(matchday)s")
    for index, share in enumerate(_evenly(lines, FIXTURES)):
        rows = [(line, boxes.get(line.id)) for line in share]
        slide_id = f"{state}-{matchday.number}-{index}"
        yield Slide(slide_id, "fixtures", title % {"matchday": matchday}, rows)


def _matchday_in_hand(results: Results) -> Matchday | None:
    followed = (m for m in results.matchdays if m.stage.on_finals_day or m.stage.is_knockout)
    unsettled = [each for each in followed if not results.are_settled([each])]
    playing = (
        matchday
        for matchday in unsettled
        if any(each.match_id and not each.is_settled for each in results.fixtures[matchday.pk])
    )
    return next(playing, unsettled[0] if unsettled else None) if results.league.is_running else None


def _bracket(results: Results) -> Iterator[Slide]:
    """From the round in hand onwards."""
    columns = columns_of(results)
    undecided = (n for n, c in enumerate(columns) if not all(box.tie.decider for box in c.boxes))
    start = max(0, min(next(undecided, len(columns)), len(columns) - CLOSING_COLUMNS))
    for index, part in enumerate(cut(columns[start : start + CLOSING_COLUMNS], BOXES)):
        if not all(box.tie.is_bye for box in part.columns[0].boxes):
            title = _("Knockout: %(part)s") % {"part": part.title} if part.title else _("Knockout")
            yield Slide(f"bracket-{start}-{index}", "bracket", title, part)


def _tables(results: Results) -> Iterator[Slide]:
    panels = [Panel(table, rows) for table in results.tables for rows in _evenly(table.rows, ROWS)]
    title = _("Table")
    if results.knockout_stage and results.league.is_running:
        title = _("The top %(n)s go through") % {"n": results.knockout_stage.places}
    are_small = all(len(panel.rows) <= ROWS_OF_A_SMALL_TABLE for panel in panels)
    for index, share in enumerate(_in_runs(panels, TABLES_ACROSS * (2 if are_small else 1))):
        yield Slide(f"table-{index}", "tables", title, share)


def _schools(results: Results) -> Iterator[Slide]:
    for index, share in enumerate(_in_runs(_evenly(school_table(results), ROWS), TABLES_ACROSS)):
        yield Slide(f"schools-{index}", "schools", _("Schools, by points per fixture"), share)


def _evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """In as few runs as will hold them, with no short one left over."""
    count = ceil(len(items) / most)
    return [
        items[ceil(index * len(items) / count) : ceil((index + 1) * len(items) / count)]
        for index in range(count)
    ]


def _in_runs(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
