"""A file as plain cells, whatever its format."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.spreadsheets import unguard
from schools.rosters.cells import clean
from schools.rosters.roster import MAX_COLUMNS, MAX_ROWS, UnreadableRoster

MAX_CELL = 300  # Longer than any name with its note. The rest is never looked at.
FIRST_ROWS = 40  # Where headings are looked for.
SECOND_LINE = re.compile(r"^(\S+ [^\n]+)\n(?=\s*\S)")  # Under a whole name, it is a note.
PLACEHOLDERS = {"-", "--", "\u2013", "\u2014", "?", "n/a", "#n/a", "null", "\\n"}


class CellRow(NamedTuple):
    number: int
    cells: list[str]
    is_hidden: bool = False

    def at(self, position: int | None) -> str:
        return self.cells[position] if position is not None and position < len(self.cells) else ""

    def value(self, position: int | None) -> str:
        """The cell, unless it only says that there is nothing to say."""
        text = self.at(position)
        return "" if text.casefold() in PLACEHOLDERS else text

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


NO_HEADINGS = CellRow(0, [])


class CellGrid(NamedTuple):
    rows: list[CellRow]
    sheet: str = ""  # Empty for text.
    is_hidden: bool = False
    is_delimited: bool = False  # So a stray separator can push cells into the wrong column.


class Source(NamedTuple):
    tables: list[CellGrid]
    encoding: str = ""
    is_unicode: bool = True


def gather(rows: Iterable[CellRow]) -> list[CellRow]:
    """The filled rows, cut down to size. Too many are refused before the rest are read."""
    kept = []
    for row in rows:
        cells = row.cells[:MAX_COLUMNS]
        if "".join(cells).strip():
            kept.append(
                row._replace(cells=[cell.lstrip(" ")[:MAX_CELL].rstrip(" ") for cell in cells])
            )
        if len(kept) > MAX_ROWS:
            raise UnreadableRoster(
                _("This list has over 100,000 rows. Split it into smaller files.")
            )
    return kept


def tidy(table: CellGrid) -> CellGrid:
    def tidied(cell: str) -> str:
        # Most cells need nothing, and a big export has half a million.
        if cell.isascii() and cell.isprintable() and "  " not in cell and cell[0] not in "'=":
            return cell
        cell = SECOND_LINE.sub(r"\1 / ", cell)
        return clean(cell) if table.sheet else unguard(clean(cell))

    rows = (row._replace(cells=[cell and tidied(cell) for cell in row.cells]) for row in table.rows)
    return table._replace(rows=[row for row in rows if any(row.cells)], sheet=clean(table.sheet))


def width_of(rows: Iterable[CellRow]) -> int:
    """The number of columns up to the last that has a value."""
    width = 0
    for row in rows:
        while any(row.cells[width:]):
            width += 1
    return width


def columns_of(rows: Iterable[CellRow]) -> dict[int, list[str]]:
    """The values of each column that has any, from left to right."""
    columns: dict[int, list[str]] = {}
    for row in rows:
        for position, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(position, []).append(cell)
    return dict(sorted(columns.items()))
