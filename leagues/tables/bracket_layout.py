"""A bracket as it is drawn: numbered boxes in columns, cut into parts that fit a page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from leagues.models import Matchday
from leagues.rules.knockout import Decider
from leagues.tables.bracket import Place, Tie
from leagues.tables.results import Results
from leagues.tables.stored import Contestant, ListedFixture

# What a sheet of paper holds.
MOST_COLUMNS = 4
MOST_BOXES = 8
# The quarter-finals onwards always stay together.
CLOSING_COLUMNS = 3


class BoxSide(NamedTuple):
    place: Place
    awaited: str  # Who will fill it, such as "Winner of match 3".
    games: int | None

    @property
    def name(self) -> str:
        return self.place.team.name if self.place.team else self.awaited


@dataclass(frozen=True)
class Box:
    tie: Tie
    matchday: Matchday
    number: int | None  # The last round's have names, and a bye needs neither.
    sides: list[BoxSide]
    line: ListedFixture | None
    would_be: list[str]  # The teams that a draw which stands is keeping out.

    @property
    def is_third_place(self) -> bool:
        return self.matchday.teams_left == 2 and self.tie.slot > 0

    @property
    def round_name(self) -> str:
        return _("Third place") if self.is_third_place else str(self.matchday)

    @property
    def title(self) -> str:
        if self.tie.is_bye:
            return _("Bye")
        return _("Match %(n)s") % {"n": self.number} if self.number else self.round_name

    @property
    def status(self) -> str:
        """Only if the score does not say it all."""
        line = self.line
        if line and (line.is_open or line.is_disputed or line.is_awarded or line.is_postponed):
            return line.status
        return ""

    @property
    def note(self) -> str:
        stands = _("The draw stands. A corrected result would put %(teams)s here.")
        kept_out = self.would_be and stands % {"teams": get_text_list(self.would_be, _("and"))}
        return " ".join(each for each in (self.tie.how_decided, kept_out) if each)

    @property
    def short_note(self) -> str:
        """For a projector or a sheet of paper, where a box cannot grow."""
        if self.would_be:
            return _("The draw stands")
        notes: dict[Decider | None, str] = {
            Decider.EXTRA_GAME: _("Extra game"),
            Decider.COUNT_BACK: _("Count-back"),
            Decider.ORGANISER: _("Organiser's decision"),
            Decider.SEED: _("Higher seed"),
        }
        return notes.get(self.tie.decider, "")

    def has(self, team: Contestant) -> bool:
        return any(side.place.team == team for side in self.sides)


class Column(NamedTuple):
    matchday: Matchday
    boxes: list[Box]


class Part(NamedTuple):
    title: str  # Empty if it is the whole bracket.
    columns: list[Column]


def columns_of(results: Results) -> list[Column]:
    """One for each round. The match for third place comes after the final."""
    if not (bracket := results.bracket):
        return []
    lines = {line.id: line for line in results.knockout_lines}
    columns: list[Column] = []
    count = 0
    for each in bracket.rounds:
        boxes = []
        for tie in bracket.ties_on(each.matchday):
            is_numbered = not (tie.is_bye or each is bracket.rounds[-1])
            count += is_numbered
            awaited = _awaited(tie, columns, is_third_place=tie is bracket.third_place)
            line = lines.get(tie.fixture_id or 0)
            sides = [
                BoxSide(place, name, _games(place, line))
                for place, name in zip(tie.places, awaited, strict=True)
            ]
            number = count if is_numbered else None
            boxes.append(
                Box(tie, each.matchday, number, sides, line, _kept_out(tie, results.teams))
            )
        columns.append(Column(each.matchday, boxes))
    return columns


def boxes_of(results: Results) -> list[Box]:
    return [box for column in columns_of(results) for box in column.boxes]


def boxes_by_fixture(results: Results) -> dict[int, Box]:
    return {box.line.id: box for box in boxes_of(results) if box.line}


def parts_of(results: Results) -> list[Part]:
    """The whole bracket, earliest rounds first."""
    columns = columns_of(results)
    if len(columns) <= MOST_COLUMNS:
        return [Part("", columns)] if columns else []
    early = min(MOST_COLUMNS, len(columns) - CLOSING_COLUMNS)
    closing = _("%(round)s to the final") % {"round": columns[early].matchday}
    return [*cut(columns[:early], MOST_BOXES), Part(closing, columns[early:])]


def cut(columns: Sequence[Column], most_boxes: int) -> Iterator[Part]:
    """From the top down, so that each part's winners meet only each other."""
    count = max(1, len(columns[0].boxes) // most_boxes)
    for index in range(count):
        yield Part(
            _part_name(index, count),
            [Column(matchday, _share(boxes, index, count)) for matchday, boxes in columns],
        )


def _share(boxes: list[Box], index: int, count: int) -> list[Box]:
    return boxes[index * len(boxes) // count : (index + 1) * len(boxes) // count]


def _part_name(index: int, count: int) -> str:
    if count <= 2:
        return "" if count == 1 else (_("Top half"), _("Bottom half"))[index]
    return _("Part %(n)s of %(count)s") % {"n": index + 1, "count": count}


def _awaited(tie: Tie, earlier: Sequence[Column], *, is_third_place: bool) -> list[str]:
    if not earlier:
        return [_("Seed %(n)s") % {"n": place.seed} for place in tie.places]
    if is_third_place:
        return [_("Loser of match %(n)s") % {"n": box.number} for box in earlier[-1].boxes]
    return [
        box.sides[0].awaited if box.tie.is_bye else _("Winner of match %(n)s") % {"n": box.number}
        for box in earlier[-1].boxes[2 * tie.slot : 2 * tie.slot + 2]
    ]


def _games(place: Place, line: ListedFixture | None) -> int | None:
    if line and line.so_far:
        return line.so_far[place.team != line.first]
    return place.games


def _kept_out(tie: Tie, teams: Mapping[int, Contestant]) -> list[str]:
    here = {place.team.id for place in tie.places if place.team}
    return [teams[pk].name for pk in tie.due or () if pk not in here]
