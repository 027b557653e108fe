"""Which sheets to read, and by which columns: the reader's guess, or the teacher's choice."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from schools.rosters.blocks import Block, one_below_another, row_numbered, side_by_side
from schools.rosters.class_names import class_in_title
from schools.rosters.columns import guess_mapping
from schools.rosters.headings import find_headings, is_private
from schools.rosters.roster import Mapping, UnreadableRoster
from schools.rosters.tables import CellGrid, CellRow, width_of
from schools.rosters.words import STAFF


class SurveyedSheet(NamedTuple):
    table: CellGrid
    header: CellRow
    lists: list[list[Block]]  # Across, then down.
    mapping: Mapping  # Of its first block.

    @property
    def name(self) -> str:
        return self.table.sheet


def survey(table: CellGrid) -> SurveyedSheet:
    header = find_headings(table.rows)
    lists = [
        one_below_another(part, row_numbered(part, header.number))
        for part in side_by_side(table, header)
    ]
    return SurveyedSheet(table, header, lists, guess_mapping(lists[0][0]))


def main_sheet(sheets: list[SurveyedSheet], chosen: Mapping | None) -> SurveyedSheet:
    likeliest = max(sheets, key=_promise)
    if chosen is None:
        return likeliest
    main = next((sheet for sheet in sheets if sheet.name == chosen.sheet), likeliest)
    if chosen.sheet and chosen.sheet != main.name:
        raise UnreadableRoster(_("The chosen sheet is not in this file. Choose again."))
    # A teacher who picks only a sheet sends the columns of the one that was shown.
    is_unchanged = replace(chosen, sheet="", school_id=None) == replace(
        likeliest.mapping, school_id=None
    )
    if main is not likeliest and is_unchanged:
        return main._replace(mapping=replace(main.mapping, sheet=chosen.sheet))
    header = row_numbered(main.table, chosen.header_row)
    parts = side_by_side(main.table, header)
    if max(chosen.positions.values(), default=0) >= width_of(parts[0].rows):
        parts = [main.table]
    lists = [one_below_another(part, row_numbered(part, header.number)) for part in parts]
    return SurveyedSheet(main.table, header, lists, chosen)


def _promise(sheet: SurveyedSheet) -> tuple[bool, ...]:
    mapping = sheet.mapping
    return (
        not sheet.table.is_hidden,
        not STAFF.are_in(sheet.name),
        mapping.has_name and mapping.header_row is not None,
        mapping.class_name is not None or mapping.school_id is not None,
        mapping.has_name,
        bool(class_in_title(sheet.name)),
    )


def belongs_with(sheet: SurveyedSheet, main: SurveyedSheet) -> bool:
    """Schools often keep a sheet for each class."""
    if main.mapping.sheet or sheet.table.is_hidden or STAFF.are_in(sheet.name):
        return False
    if main.header.cells and sheet.header.filled == main.header.filled:
        return True
    return sheet.mapping.has_name and bool(class_in_title(sheet.name))


def mapping_for(block: Block, main: SurveyedSheet) -> Mapping:
    """The main block's columns, wherever another has the same headings."""
    first = main.lists[0][0]
    if block is first:
        return main.mapping
    wanted = {role: first.header.at(at) for role, at in main.mapping.positions.items()}
    if not (all(wanted.values()) and set(wanted.values()) <= set(block.header.cells)):
        return guess_mapping(block)
    positions = {role: block.header.cells.index(heading) for role, heading in wanted.items()}
    return Mapping(block.header.number, **positions, sheet="")


def private_columns(sheet: SurveyedSheet) -> set[int]:
    """What the file calls a password stays one, whichever row is chosen for the headings."""
    headers = (sheet.header, find_headings(sheet.table.rows))
    return {i for header in headers for i, cell in enumerate(header.cells) if is_private(cell)}


def check_choice(main: SurveyedSheet) -> None:
    mapping, positions = main.mapping, list(main.mapping.positions.values())
    if mapping.header_row is not None and not main.header.cells:
        raise UnreadableRoster(_("This row is empty, so it has no headings."), mapping.header_row)
    if not mapping.has_name:
        raise unclear(main.lists[0][0])
    if not set(positions) <= set(range(width_of(main.table.rows))):
        raise UnreadableRoster(_("A chosen column is not in this file. Choose again."))
    if len(set(positions)) < len(positions):
        raise UnreadableRoster(_("One column was chosen twice. Choose again."))
    for position in private_columns(main).intersection(positions):
        raise UnreadableRoster(
            _("Column %(number)d holds private details, which are never kept. Choose again.")
            % {"number": position + 1}
        )


def unclear(block: Block) -> UnreadableRoster:
    cause = _(
        "It is not clear which column holds the names. Choose the columns, "
        "or add headings such as First name, Last name and Class."
    )
    row = block.header.number or block.table.rows[0].number
    return UnreadableRoster(cause, row, block.table.sheet)
