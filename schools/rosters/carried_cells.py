"""The cells that a preview page carries, so that a list can be read again without being stored."""

import base64
import json
import zlib
from collections import defaultdict
from functools import lru_cache

from schools.rosters.files import KEEPING_BYTES
from schools.rosters.headings import is_private
from schools.rosters.sheet_choice import SurveyedSheet
from schools.rosters.tables import CellGrid, CellRow, Source
from schools.rosters.words import Words

PASSWORD = Words("password")
WITHHELD = "-"  # The cell stays filled, so that its row reads as it did.


def pack(source: Source, sheets: list[SurveyedSheet]) -> str:
    """`sheets` are the source's tables, surveyed. They say which cells are private."""
    tables = [_without_private(*pair) for pair in zip(source.tables, sheets, strict=True)]
    text = json.dumps(source._replace(tables=tables), separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def unpack(packed: str, encoding: str | None) -> Source:
    tables, was, is_unicode = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed)))
    now = was if is_unicode else encoding or was

    def recoded(cell: str) -> str:
        return cell if now == was else cell.encode(was, KEEPING_BYTES).decode(now, KEEPING_BYTES)

    return Source(
        [
            CellGrid(
                [CellRow(n, [*map(recoded, cells)], hidden) for n, cells, hidden in rows], *details
            )
            for rows, *details in tables
        ],
        now,
        is_unicode,
    )


def _without_private(table: CellGrid, sheet: SurveyedSheet) -> CellGrid:
    private: dict[int, set[int]] = defaultdict(set)  # By row.
    for block in (block for blocks in sheet.lists for block in blocks):
        header = block.header
        columns = {position for position, cell in enumerate(header.cells) if is_private(cell)}
        for row in (row for row in block.rows if row.number > header.number):
            private[row.number] |= {i for i in columns if row.at(i) not in ("", header.at(i))}
            # A password is withheld even under headings that were not recognised as such.
            if len(row.filled) > 1:
                columns |= {i for i, cell in enumerate(row.cells) if _is_password(cell)}

    def shown(row: CellRow) -> list[str]:
        cells = list(row.cells)
        for position in private[row.number]:
            cells[position] = WITHHELD
        return cells

    return table._replace(rows=[row._replace(cells=shown(row)) for row in table.rows])


@lru_cache(maxsize=4096)
def _is_password(cell: str) -> bool:
    return not any(map(str.isdigit, cell)) and PASSWORD.are(cell)
