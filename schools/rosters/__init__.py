"""Class lists as schools keep them. All of it works in memory, and stores and logs nothing."""

from schools.rosters.export import to_csv, to_xlsx
from schools.rosters.reading import read_roster
from schools.rosters.roster import (
    MAX_BYTES,
    Column,
    Layout,
    Mapping,
    Roster,
    RosterPupil,
    Skipped,
    UnreadableRoster,
)

__all__ = [
    "MAX_BYTES",
    "Column",
    "Layout",
    "Mapping",
    "Roster",
    "RosterPupil",
    "Skipped",
    "UnreadableRoster",
    "read_roster",
    "to_csv",
    "to_xlsx",
]
