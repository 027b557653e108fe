"""What reading a class list gives."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_BYTES = 5 * 1024 * 1024
MAX_UNPACKED_BYTES = 200 * 1024 * 1024
MAX_PUPILS = 5000
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_NAME, MAX_CLASS, MAX_ID = 100, 50, 64
MAX_CARRIED = 1_000_000

# For text that is not Unicode. The first is what Excel writes in western Europe and the Americas.
ENCODINGS = {
    "cp1252": gettext_lazy("Western European (Windows)"),
    "mac_roman": gettext_lazy("Western European (Mac)"),
    "cp850": gettext_lazy("Western European (DOS)"),
    "cp1250": gettext_lazy("Central European"),
    "cp1257": gettext_lazy("Baltic"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1253": gettext_lazy("Greek"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "utf-8": gettext_lazy("Unicode (UTF-8)"),
}


@dataclass(frozen=True, repr=False)  # No repr, so that a name cannot stray into a log.
class RosterPupil:
    """All that is kept about a pupil."""

    name: str
    class_name: str = ""
    school_id: str = ""
    row: int = field(default=0, compare=False)
    sheet: str = field(default="", compare=False)


class LeftOut(StrEnum):
    """Why a row starts unticked."""

    HIDDEN = auto()  # By a filter, or by hand.
    STAFF = auto()
    LEFT = auto()
    TEST = auto()
    DUPLICATE = auto()
    NOT_A_NAME = auto()
    HEADING = auto()  # Or a title, a total or a remark.
    NO_NAME = auto()
    OTHER_SHEET = auto()  # Stands for a whole sheet, and has no row.


@dataclass(frozen=True, repr=False)
class RosterEntry:
    """What one row is taken to say. Blocks side by side give a row several entries."""

    row: int | None
    sheet: str = ""
    name: str = ""  # Without its note. Empty if there is nothing that could be ticked.
    class_name: str = ""
    school_id: str = ""
    note: str = ""  # Such as "EpiPen" or "girl". It may be private, but can tell namesakes apart.
    name_with_note: str = ""  # As written, for putting the note back. Empty if there is no note.
    left_out: LeftOut | None = None
    reason: str = ""  # `left_out` as a sentence for the teacher.
    doubt: str = ""  # A sentence on what to check in a row that is ticked all the same.

    @property
    def is_ticked(self) -> bool:
        return self.left_out is None


class Column(NamedTuple):
    position: int
    heading: str
    is_private: bool = False  # Passwords, birth dates, needs and the like: never mapped or shown.
    is_unused: bool = False  # It is filled, and nothing was taken from it.
    names: tuple[str, ...] = ()  # Its first values, if it is unused and seems to hold names.
    reason: str = ""  # Why it is unused, if its heading suggests otherwise.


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


@dataclass(frozen=True, repr=False)
class Layout:
    """All that a form needs in order to let the teacher correct the mapping."""

    columns: tuple[Column, ...] = ()
    mapping: Mapping = Mapping()
    sheets: tuple[str, ...] = ()
    encoding: str = ""  # Empty for a workbook or pasted text.
    is_unicode: bool = True  # If not, accents may be wrong: offer `ENCODINGS`.
    class_is_from_title: bool = False  # One title named it, so a class that was typed comes first.
    carried: str = ""  # For `read_again`.

    @property
    def unused(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.is_unused)


@dataclass(frozen=True, repr=False)
class Roster:
    entries: tuple[RosterEntry, ...]
    layout: Layout

    @property
    def pupils(self) -> tuple[RosterPupil, ...]:
        """The entries that are proposed ticked."""
        return tuple(
            RosterPupil(each.name, each.class_name, each.school_id, each.row or 0, each.sheet)
            for each in self.entries
            if each.is_ticked
        )

    @property
    def skipped(self) -> tuple[RosterEntry, ...]:
        return tuple(each for each in self.entries if not each.is_ticked)


class UnreadableRoster(ValueError):
    """Names the cause and the row, and never quotes a pupil's row."""

    def __init__(self, cause: str, row: int | None = None, sheet: str = "") -> None:
        super().__init__(f"{place(row, sheet)}: {cause}" if row else cause)
        self.row = row
        self.layout = Layout()


def place(row: int | None, sheet: str) -> str:
    parts = [sheet, _("Row %(row)d") % {"row": row} if row else ""]
    return ", ".join(filter(None, parts))
