"""Cut a sheet into blocks, each a list with one set of columns."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from schools.rosters.captions import is_caption
from schools.rosters.class_names import class_in_title
from schools.rosters.headings import mapping_from, roles_in
from schools.rosters.roster import MAX_COLUMNS
from schools.rosters.tables import NO_HEADINGS, CellGrid, CellRow
from schools.rosters.words import PUPIL


class Block(NamedTuple):
    """Its cells keep their positions in the sheet. `rows` include any title above `header`."""

    table: CellGrid
    header: CellRow
    rows: list[CellRow]


def side_by_side(table: CellGrid, header: CellRow) -> list[CellGrid]:
    """The sheet as one table for each list across it."""
    starts = _starts_of_repeated_headings(header) if header.cells else _starts_of_titles(table.rows)
    if len(starts) < 2:
        return [table]
    return [
        table._replace(rows=list(_between(table.rows, start, end)))
        for start, end in pairwise([0, *starts[1:], MAX_COLUMNS])
    ]


def one_below_another(table: CellGrid, header: CellRow) -> list[Block]:
    """A new block starts at each row of other headings."""
    blocks = [Block(table, header, [])]
    follows_a_break, previous = False, 0
    for row in table.rows:
        current = blocks[-1].header
        shared = len(set(current.filled).intersection(row.cells))
        could_be_headings = (
            row.number > current.number
            and row.filled != current.filled
            and (follows_a_break or row.number > previous + 1 or shared)
        )
        if could_be_headings and _reads_as_headings(row, shared=shared):
            blocks.append(Block(table, row, _take_title(blocks[-1].rows)))
        elif row.number != current.number:
            blocks[-1].rows.append(row)
        follows_a_break, previous = len(row.filled) == 1, row.number
    return blocks


def _take_title(rows: list[CellRow]) -> list[CellRow]:
    """A lone cell between a blank line and new headings is their title, whatever it says."""
    is_title = len(rows) > 1 and len(rows[-1].filled) == 1 and rows[-1].number > rows[-2].number + 1
    return [rows.pop()] if is_title and len(rows[-2].filled) > 1 else []


def row_numbered(table: CellGrid, number: int | None) -> CellRow:
    return next((row for row in table.rows if row.number == number), NO_HEADINGS)


def _reads_as_headings(row: CellRow, *, shared: int) -> bool:
    """Stricter than for the first, since a pupil's row can say "Student" and "Active"."""
    if len(roles_in(row)) < 2 or any(cell[0].isdigit() or "@" in cell for cell in row.filled):
        return False
    mapping = mapping_from(row)
    return mapping.has_name and (shared > 1 or not PUPIL.are(row.at(mapping.full_name)))


def _starts_of_repeated_headings(header: CellRow) -> list[int]:
    """For "Name, Class, Name, Class". A second "Name" without a class may be a parent's."""
    kept = sorted(mapping_from(header).positions.values())
    headings = [cell.casefold() for cell in header.cells]
    starts = [headings.index(header.filled[0].casefold())]
    end = kept[-1] if kept else len(headings)
    for shift in range(1, len(headings) - end):
        if all(headings[position + shift] == headings[position] for position in kept):
            starts.append(max(starts[0] + shift, end + 1))
            end = kept[-1] + shift
    return starts


def _starts_of_titles(rows: list[CellRow]) -> list[int]:
    """For a row such as "4A, 4B" or "Boys, Girls" with names under each."""
    for row in rows:
        if not all(map(is_caption, row.filled)):
            break
        is_one_title = row.filled[0].endswith(":") or class_in_title(" ".join(row.filled))
        if len(row.filled) > 1 and not is_one_title:
            return [position for position, cell in enumerate(row.cells) if cell]
    return []


def _between(rows: list[CellRow], start: int, end: int) -> Iterator[CellRow]:
    for row in rows:
        if any(cells := row.cells[start:end]):
            yield row._replace(cells=[""] * start + cells)
