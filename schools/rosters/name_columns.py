"""One name from a row's columns: whole, or in parts with a preferred forename."""

from schools.rosters.blocks import Block
from schools.rosters.cells import joined
from schools.rosters.columns import first_values
from schools.rosters.headings import Meaning, columns_for, meaning, roles_in
from schools.rosters.names import (
    CAPITAL_MARKER,
    Written,
    forename_and_rest,
    is_lettered,
    take_apart,
)
from schools.rosters.roster import Mapping
from schools.rosters.tables import CellRow


class NameColumns:
    def __init__(self, block: Block, mapping: Mapping) -> None:
        header, self.mapping = block.header, mapping
        self.is_surname_first = meaning(header.at(mapping.full_name)) == Meaning("reversed_name")
        self.is_lettered = mapping.full_name is not None and is_lettered(
            first_values(block).get(mapping.full_name, [])
        )
        self.prefix = roles_in(header).get("surname_prefix")
        # Most pupils have no preferred surname, so their legal one stands in.
        self.legal_surname = None
        if meaning(header.at(mapping.surname)) == Meaning("surname", 0):
            others = columns_for("surname", header) + columns_for("name", header)
            free = (each for each in others if each not in mapping.positions.values())
            self.legal_surname = next(free, None)

    @property
    def positions(self) -> list[int]:
        mapping = self.mapping
        found = {*mapping.positions.values(), self.prefix, self.legal_surname}
        found -= {mapping.class_name, mapping.school_id}
        return sorted(position for position in found if position is not None)

    def read(self, row: CellRow) -> Written:
        whole = self._part(row, self.mapping.full_name)
        preferred = self._part(row, self.mapping.preferred)
        parts = [whole] if whole.name else self._parts(row)
        if whole.name:
            forename, surname = forename_and_rest(whole.name, is_turned=self.is_surname_first)
        else:
            forename, surname = parts[0].name, joined(each.name for each in parts[1:])
        if surname and preferred.name.casefold().endswith(f" {surname.casefold()}"):
            name = preferred.name
        else:
            name = joined([preferred.name or forename, surname])
        note = ", ".join(each.note for each in (preferred, *parts) if each.note)
        if (name, note) == (whole.name, whole.note):
            return whole
        return whole._replace(name=name, note=note, with_note=f"{name} ({note})" if note else "")

    def _parts(self, row: CellRow) -> list[Written]:
        mapping = self.mapping
        surname = mapping.surname if row.value(mapping.surname) else self.legal_surname
        positions = (mapping.forename, self.prefix, surname, mapping.second_surname)
        return [self._part(row, position) for position in positions]

    def _part(self, row: CellRow, position: int | None) -> Written:
        text = row.value(position)
        if self.is_lettered and (marker := CAPITAL_MARKER.match(text)):
            text = text[marker.end() :]
        return take_apart(text) if text else Written("")
