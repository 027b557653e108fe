"""Class lists as schools keep them. The reader proposes, and the teacher decides.

    roster = read_roster(content, mapping=None, encoding=None)

`roster.entries` has an `RosterEntry` for every filled row but the headings, so that none is dropped
unseen. Each is proposed ticked, or says in `left_out` and `reason` why not.

`roster.layout` says how the file was understood: its `columns`, of which `unused` were not taken,
the `mapping` of columns to name, class and ID, and the `encoding`, with `is_unicode` false if that
was a guess. `UnreadableRoster` has a layout too, so that either can be corrected.

The upload is never stored. To let the teacher choose another `Mapping` or one of `ENCODINGS`, put
`layout.carried` in a hidden field and pass it back:

    roster = read_again(carried, mapping, encoding)

`carried` is signed text that holds the cells, less any private column. It is empty for a list that
would need over `MAX_CARRIED` characters: that file has to be chosen again.

`job.run` shows the steps:

    files      bytes to cells, through `delimited` or `workbooks`
    blocks     cells to lists, side by side or one below another, found by their `headings`
    choosing   which sheets and which `columns`
    rows       each row to an entry, with `other_rows`, `name_columns` and `verdicts`
    proposal   what only the whole list shows: false `ids` and `repeats`

Every word that they know is in `vocabulary.toml`.
"""

from schools.rosters.export import to_csv, to_xlsx
from schools.rosters.reading import read_again, read_roster
from schools.rosters.roster import (
    ENCODINGS,
    MAX_BYTES,
    MAX_CARRIED,
    Column,
    Layout,
    LeftOut,
    Mapping,
    Roster,
    RosterEntry,
    RosterPupil,
    UnreadableRoster,
)

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_CARRIED",
    "Column",
    "Layout",
    "LeftOut",
    "Mapping",
    "Roster",
    "RosterEntry",
    "RosterPupil",
    "UnreadableRoster",
    "read_again",
    "read_roster",
    "to_csv",
    "to_xlsx",
]
