"""What reading a class list gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_PUPILS = 5000
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_NAME, MAX_CLASS, MAX_ID = 100, 50, 64


@dataclass(frozen=True, repr=False)  # No repr, so that a name cannot stray into a log.
class RosterPupil:
    name: str
    class_name: str = ""
    school_id: str = ""
    row: int = field(default=0, compare=False)
    sheet: str = field(default="", compare=False)
    listed_under: str = field(default="", compare=False)  # A heading such as "Class 4B".


class Skipped(NamedTuple):
    row: int | None  # None when a whole sheet is left out.
    reason: str
    name: str = ""
    sheet: str = ""


class Column(NamedTuple):
    position: int
    heading: str
    is_private: bool = False  # Passwords, birth dates, needs and the like: never mapped.


@dataclass(frozen=True)
class Mapping:
    """Where each kept field is. Rows count from 1, as a spreadsheet shows them; columns from 0."""

    header_row: int | None = None
    full_name: int | None = None
    forename: int | None = None
    preferred: int | None = None
    surname: int | None = None
    second_surname: int | None = None
    class_name: int | None = None
    school_id: int | None = None
    sheet: str = ""  # Read this sheet alone. Otherwise all that are laid out like the main one.

    @property
    def positions(self) -> dict[str, int]:
        return {
            role: position
            for role, position in vars(self).items()
            if role not in ("header_row", "sheet") and position is not None
        }

    @property
    def has_name(self) -> bool:
        return bool({"full_name", "forename", "preferred"} & self.positions.keys())


@dataclass(frozen=True)
class Layout:
    """All that a form needs in order to let the teacher correct the mapping."""

    columns: tuple[Column, ...] = ()
    mapping: Mapping = Mapping()
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Roster:
    pupils: tuple[RosterPupil, ...]
    skipped: tuple[Skipped, ...]
    layout: Layout


class UnreadableRoster(ValueError):
    """Names the cause and the row, and never quotes a pupil's row."""

    def __init__(self, cause: str, row: int | None = None, sheet: str = "") -> None:
        super().__init__(f"{place(row, sheet)}: {cause}" if row else cause)
        self.row = row
        self.layout = Layout()


def place(row: int | None, sheet: str) -> str:
    parts = [sheet, _("Row %(row)d") % {"row": row} if row else ""]
    return ", ".join(filter(None, parts))


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, position: int | None) -> str:
        return self.cells[position] if position is not None and position < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    """Rows are read on demand, so that a list that is too long is refused part way through."""

    rows: Callable[[], Iterator[Row]]
    sheet: str = ""
    separator: str = ""
