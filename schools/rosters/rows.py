"""What each row of a block says: a pupil, or the reason why it is not one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from schools.rosters import verdicts
from schools.rosters.blocks import Block
from schools.rosters.captions import STAFF_SECTION
from schools.rosters.cells import joined
from schools.rosters.class_names import class_in_title, is_year, with_section, with_year
from schools.rosters.columns import first_values, helping_roles, is_written_once_a_class
from schools.rosters.export import HEADINGS
from schools.rosters.headings import meaning, roles_in
from schools.rosters.name_columns import NameColumns
from schools.rosters.names import Written
from schools.rosters.other_rows import OtherRows
from schools.rosters.roster import (
    MAX_CLASS,
    MAX_ID,
    MAX_NAME,
    LeftOut,
    Mapping,
    RosterEntry,
    UnreadableRoster,
)
from schools.rosters.tables import CellRow
from schools.rosters.words import PUPIL


class Found(NamedTuple):
    entry: RosterEntry
    person: str = ""  # What shows that two rows of one name are one child, such as an address.
    is_under_a_title: bool = False  # That is where its class came from.


@dataclass
class Titles:
    """What the titles so far say about the rows below them. It outlasts a block."""

    year: str = ""
    class_name: str = ""
    is_staff: bool = False

    def take_in(self, row: CellRow) -> None:
        text = joined(row.cells)
        name = class_in_title(text) or class_in_title(row.filled[0])
        if is_year(name):
            self.year = self.class_name = name
        elif name:
            in_full = with_year(text, self.year)
            self.class_name = in_full if in_full != text else with_year(name, self.year)
        if name or len(row.filled) == 1:
            self.is_staff = STAFF_SECTION.are(text)


class BlockReader:
    def __init__(self, block: Block, mapping: Mapping) -> None:
        self.block, self.header, self.mapping = block, block.header, mapping
        self.sheet = block.table.sheet
        self.kept = list(mapping.positions.values())
        self.names = NameColumns(block, mapping)
        self.roles = helping_roles(block, mapping)
        values = first_values(block)
        self.calls_some_pupils = any(map(PUPIL.are, values.get(self.roles.get("role", -1), [])))
        classes = [
            row.value(mapping.class_name) for row in block.rows if row.number > block.header.number
        ]
        self.carries_class_down = is_written_once_a_class(classes)
        self.class_above = ""
        self.is_our_export = self.header.at(mapping.full_name) == HEADINGS[0]
        self.others = OtherRows(
            block, mapping, self.names.positions, has_captions=not self.is_our_export
        )
        self.used = {*self.kept, *self.names.positions}

    def read(self, titles: Titles) -> Iterator[Found]:
        for row in self.block.rows:
            if reason := self.others.reason(row):
                titles.take_in(row)
                yield self._no_person(row, LeftOut.HEADING, reason, self.others.label(row))
            else:
                self._check_shape(row)
                yield self._person(row, titles)

    def _person(self, row: CellRow, titles: Titles) -> Found:
        written, class_name, school_id = self._fields(row)
        if not written.name:
            return self._no_person(row, LeftOut.NO_NAME, _("There is no name."))
        entry = RosterEntry(
            row=row.number,
            sheet=self.sheet,
            name=written.name,
            class_name=class_name or titles.class_name,
            school_id=school_id,
            note=written.note,
            name_with_note=written.with_note,
        )
        address = written.address or row.value(self.roles.get("email"))
        # A meeting's report has a row for each time that someone joins.
        person = address.casefold() or ("guest" if "join_time" in self.roles else "")
        is_under_a_title = bool(titles.class_name) and not class_name
        return Found(self._judged(entry, row, titles), person, is_under_a_title)

    def _fields(self, row: CellRow) -> tuple[Written, str, str]:
        mapping = self.mapping
        if self.is_our_export:
            name = Written(row.at(mapping.full_name))
            return name, row.at(mapping.class_name), row.at(mapping.school_id)
        written, class_name = self.names.read(row), _whole(row.value(mapping.class_name))
        if self.carries_class_down:
            class_name = self.class_above = class_name or self.class_above
        school_id = _whole(row.value(mapping.school_id))
        return written, self._in_full(class_name, row) or written.class_name, school_id

    def _in_full(self, class_name: str, row: CellRow) -> str:
        """With the section and the year that other columns give it."""
        section, year = self.roles.get("section"), self.roles.get("year")
        divided = with_section(class_name, _whole(row.value(section)), self.header.at(section))
        if divided != class_name:
            self.used.add(self.roles["section"])
        heading = self.header.at(self.mapping.class_name)
        in_full = with_year(divided, _whole(row.value(year)), heading)
        if in_full != divided:
            self.used.add(self.roles["year"])
        return in_full

    def _judged(self, entry: RosterEntry, row: CellRow, titles: Titles) -> RosterEntry:
        verdict = None
        if not self.is_our_export:
            verdict = verdicts.why_no_pupil(entry, self._standing(row, titles))
        if verdict := verdict or verdicts.why_unseen(entry, is_hidden=row.is_hidden):
            # It refuses no list, but must fit in case the teacher ticks it.
            return replace(
                entry,
                name=entry.name[:MAX_NAME],
                class_name=entry.class_name[:MAX_CLASS],
                school_id=entry.school_id[:MAX_ID],
                left_out=verdict[0],
                reason=verdict[1],
            )
        verdicts.check_fields(entry, only_lengths=self.is_our_export)
        doubt = verdicts.doubt_about(entry, expects_a_surname=self.mapping.surname is not None)
        if self.carries_class_down and not row.value(self.mapping.class_name):
            doubt = doubt or _("This row has no class, so it takes the one above.")
        return replace(entry, doubt=doubt) if doubt and not self.is_our_export else entry

    def _standing(self, row: CellRow, titles: Titles) -> verdicts.Standing:
        role, status, active = (row.value(self.roles.get(r)) for r in ("role", "status", "active"))
        return verdicts.Standing(role, status, active, self.calls_some_pupils, titles.is_staff)

    def _check_shape(self, row: CellRow) -> None:
        """Cells that have moved could put a password where a class is expected."""
        width = len(self.header.cells)
        if self.block.table.is_delimited and width and any(row.cells[width:]):
            cause = _(
                "There are more cells than headings. If a name has a comma, put it in quotes."
            )
        elif self._has_other_headings(row):
            cause = _("The headings change here. Import each table on its own.")
        else:
            return
        raise UnreadableRoster(cause, row.number, self.sheet)

    def _has_other_headings(self, row: CellRow) -> bool:
        """Ones that started no block of their own, because they name no column of names."""
        return (
            any(self.header.at(position) in row.filled for position in self.kept)
            and all(meaning(row.at(position)) for position in self.names.positions)
            and len(roles_in(row)) > 1
        )

    def _no_person(self, row: CellRow, why: LeftOut, reason: str, label: str = "") -> Found:
        return Found(
            RosterEntry(row.number, self.sheet, label[:MAX_NAME], left_out=why, reason=reason)
        )


def _whole(text: str) -> str:
    """Some exports write 12 as 12.0."""
    return re.sub(r"^(\d+)\.0+$", r"\1", text)
