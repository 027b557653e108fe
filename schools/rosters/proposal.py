"""From surveyed sheets to a proposal, step by step."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from schools.rosters import sheet_choice
from schools.rosters.class_names import class_in_title
from schools.rosters.columns import names_in
from schools.rosters.headings import columns_for
from schools.rosters.ids import why_not_ids, without_shared_ids
from schools.rosters.repeats import without_repeats
from schools.rosters.roster import (
    MAX_CLASS,
    MAX_PUPILS,
    Column,
    Layout,
    LeftOut,
    Mapping,
    Roster,
    RosterEntry,
    UnreadableRoster,
    place,
)
from schools.rosters.rows import BlockReader, Found, Titles
from schools.rosters.sheet_choice import SurveyedSheet
from schools.rosters.tables import FIRST_ROWS, columns_of, width_of
from schools.rosters.verdicts import with_long_names_doubted


def propose(sheets: list[SurveyedSheet], chosen: Mapping | None) -> Roster:
    if not sheets:
        raise UnreadableRoster(_("The list is empty. Add one pupil on each line."))
    reading = RosterReading(sheets, sheet_choice.main_sheet(sheets, chosen))
    try:
        sheet_choice.check_choice(reading.main)
        reading.read_rows()
        if reading.main.mapping is not chosen:
            reading.find_true_ids()
        entries = without_shared_ids(without_repeats(reading.blocks))
        _check_number(entries)
    except UnreadableRoster as error:
        if reading.main.mapping is not chosen:
            reading.withdraw_false_ids()
        error.layout = reading.layout()
        raise
    if not reading.is_our_export:
        entries = with_long_names_doubted(entries)
    return Roster((*entries, *reading.other_sheets()), reading.layout())


class RosterReading:
    def __init__(self, sheets: list[SurveyedSheet], main: SurveyedSheet) -> None:
        self.main = main
        self.sheets = [main if sheet.name == main.name else sheet for sheet in sheets]
        self.wanted = [s for s in self.sheets if s is main or sheet_choice.belongs_with(s, main)]
        self.blocks: list[list[Found]] = []
        self.used: set[int] = set()  # The main sheet's columns.
        self.refused: dict[int, str] = {}  # Its columns that are headed as IDs, and why not.
        self.is_our_export = False

    def read_rows(self) -> None:
        self.used = set()
        self.blocks = [found for sheet in self.wanted for found in self._read_sheet(sheet)]

    def _read_sheet(self, sheet: SurveyedSheet) -> list[list[Found]]:
        """Blocks side by side count as one, so that namesakes in them stay two children."""
        levels: dict[int, list[Found]] = defaultdict(list)
        class_name = self._class_of(sheet)
        for blocks in sheet.lists:
            titles = Titles(class_name=class_name)
            for level, block in enumerate(blocks):
                mapping = sheet_choice.mapping_for(block, self.main)
                if not mapping.has_name:
                    raise sheet_choice.unclear(block)
                reader = BlockReader(block, mapping)
                levels[level] += self._with_believable_ids(reader, list(reader.read(titles)))
                if sheet.name == self.main.name and level == 0:
                    self.used |= reader.used
                    self.is_our_export = reader.is_our_export
            class_name = titles.class_name  # One title may stand over several lists.
        return list(levels.values())

    def _with_believable_ids(self, reader: BlockReader, found: list[Found]) -> list[Found]:
        """A block whose IDs have a heading of their own is judged on its own."""
        heading = reader.header.at(reader.mapping.school_id)
        is_the_main_column = heading == self.main.header.at(self.main.mapping.school_id)
        if is_the_main_column or not why_not_ids([each.entry for each in found], heading):
            return found
        return [each._replace(entry=replace(each.entry, school_id="")) for each in found]

    def _class_of(self, sheet: SurveyedSheet) -> str:
        """What a sheet's name says, for rows that have no class of their own."""
        if sheet.mapping.class_name is not None:
            return ""
        is_one_of_several = len(self.wanted) > 1
        return sheet.name[:MAX_CLASS] if is_one_of_several else class_in_title(sheet.name)

    def find_true_ids(self) -> None:
        """Pass over each column that is headed as an ID but does not behave as one."""
        header = self.main.lists[0][0].header
        candidates = columns_for("school_id", header) + columns_for("roll_number", header)
        while (position := self.main.mapping.school_id) is not None and not self.is_our_export:
            entries = [each.entry for each in self._found()]
            if not (why := why_not_ids(entries, header.at(position))):
                return
            self.refused[position] = why
            other = next((each for each in candidates if each not in self.refused), None)
            self.main = self.main._replace(mapping=replace(self.main.mapping, school_id=other))
            self.read_rows()

    def withdraw_false_ids(self) -> None:
        """After a refusal, the teacher would send back the ID column that we showed, unexamined."""
        mapping, block = self.main.mapping, self.main.lists[0][0]
        entries = [
            RosterEntry(
                row.number,
                name=str(row.number),
                class_name=row.at(mapping.class_name),
                school_id=row.value(mapping.school_id),
            )
            for row in block.rows
            if row.number > block.header.number
        ]
        if why_not_ids(entries, block.header.at(mapping.school_id)):
            self.main = self.main._replace(mapping=replace(mapping, school_id=None))

    def other_sheets(self) -> list[RosterEntry]:
        reason = _("This sheet was not read. Choose it to read it.")
        names = {sheet.name for sheet in self.wanted}
        return [
            RosterEntry(None, sheet.name, left_out=LeftOut.OTHER_SHEET, reason=reason)
            for sheet in self.sheets
            if sheet.name not in names
        ]

    def layout(self) -> Layout:
        pupils = [each for each in self._found() if each.entry.is_ticked]
        has_one_class = len({each.entry.class_name for each in pupils}) == 1
        return Layout(
            columns=tuple(self._columns()),
            mapping=self.main.mapping,
            sheets=tuple(sheet.name for sheet in self.sheets if sheet.name),
            class_is_from_title=has_one_class and all(each.is_under_a_title for each in pupils),
        )

    def _columns(self) -> Iterator[Column]:
        header, table = self.main.header, self.main.table
        values = columns_of(row for row in table.rows if row.number > header.number)
        private = sheet_choice.private_columns(self.main)
        used = self.used | set(self.main.mapping.positions.values())
        for position in range(width_of(table.rows)):
            heading = header.at(position)[:80]
            is_unused = position in values and position not in used
            may_be_shown = is_unused and position not in private
            yield Column(
                position,
                heading or _("Column %(number)d") % {"number": position + 1},
                is_private=position in private,
                is_unused=is_unused,
                names=names_in(heading, values[position][:FIRST_ROWS]) if may_be_shown else (),
                reason=self.refused.get(position, ""),
            )

    def _found(self) -> Iterator[Found]:
        return (each for block in self.blocks for each in block)


def _check_number(entries: list[RosterEntry]) -> None:
    pupils = sum(entry.is_ticked for entry in entries)
    if pupils > MAX_PUPILS:
        raise UnreadableRoster(_("This list has over 5,000 pupils. Split it into smaller files."))
    if not pupils:
        people = [each for each in entries if each.name and each.left_out != LeftOut.HEADING]
        causes = [f"{place(each.row, each.sheet)}: {each.reason}" for each in people[:1]]
        raise UnreadableRoster(" ".join([_("No pupils were found in this list."), *causes]))
