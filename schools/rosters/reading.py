"""Read a class list from an upload or from pasted text."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from schools.rosters.delimited import read_text
from schools.rosters.layout import Survey
from schools.rosters.roster import (
    MAX_BYTES,
    MAX_CLASS,
    MAX_PUPILS,
    MAX_ROWS,
    Layout,
    Mapping,
    Roster,
    RosterPupil,
    Skipped,
    Table,
    UnreadableRoster,
    place,
)
from schools.rosters.rows import STAFF, RowReader
from schools.rosters.workbook import ZIP_MARK, read_workbook, refuse_other_formats


@sensitive_variables()
def read_roster(content: bytes | str, mapping: Mapping | None = None) -> Roster:
    """The pupils, or `UnreadableRoster`. Either has a `layout` from which to correct `mapping`."""
    surveys = [survey for survey in map(Survey, _tables(content)) if survey.first_rows]
    if not surveys:
        raise UnreadableRoster(_("The list is empty. Add one pupil on each line."))
    main = _main_sheet(surveys, mapping.sheet if mapping else "")
    mapping = mapping or main.guess()
    sheets = tuple(survey.table.sheet for survey in surveys if survey.table.sheet)
    layout = Layout(main.columns(mapping), mapping, sheets)
    try:
        main.check(mapping)
        pupils, skipped = _gather(_read_sheets(surveys, main, mapping))
    except UnreadableRoster as error:
        error.layout = layout
        raise
    # One heading is only a title, and must not overrule the class that the teacher typed.
    if mapping.class_name is None and len({pupil.listed_under for pupil in pupils} - {""}) > 1:
        pupils = [replace(each, class_name=each.listed_under or each.class_name) for each in pupils]
    return Roster(tuple(pupils), tuple(skipped), layout)


def _tables(content: bytes | str) -> list[Table]:
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise UnreadableRoster(_("This list is over 5 MB. Split it into smaller files."))
    refuse_other_formats(data)
    return read_workbook(data) if data.startswith(ZIP_MARK) else [read_text(content)]


def _main_sheet(surveys: list[Survey], chosen: str) -> Survey:
    def promise(survey: Survey) -> tuple[bool, ...]:
        guess = survey.guess()
        return (
            survey.table.sheet == chosen,
            not STAFF.search(survey.table.sheet),
            guess.has_name and guess.header_row is not None,
            guess.class_name is not None or guess.school_id is not None,
            guess.has_name,
        )

    main = max(surveys, key=promise)
    if chosen and main.table.sheet != chosen:
        raise UnreadableRoster(_("The chosen sheet is not in this file. Choose again."))
    return main


def _read_sheets(
    surveys: list[Survey], main: Survey, mapping: Mapping
) -> Iterator[RosterPupil | Skipped]:
    """The main sheet and all with the same headings: schools often keep one for each class."""
    header = main.header_for(mapping)
    headers = {main.table.sheet: header}
    for survey in surveys:
        if (
            header
            and survey is not main
            and not (mapping.sheet or STAFF.search(survey.table.sheet))
        ):
            for row in survey.first_rows:
                if "\t".join(row.cells).rstrip() == "\t".join(header.cells).rstrip():
                    headers.setdefault(survey.table.sheet, row)
    sheets_are_classes = len(headers) > 1 and mapping.class_name is None

    for table in (survey.table for survey in surveys):
        if table.sheet not in headers:
            yield Skipped(
                None, _("This sheet was not read. Choose it to read it."), sheet=table.sheet
            )
            continue
        reader = RowReader(table, mapping, headers[table.sheet])
        for row in table.rows():
            if row.number != reader.header.number:
                found = reader.read(row)
                if sheets_are_classes and isinstance(found, RosterPupil):
                    found = replace(found, class_name=table.sheet[:MAX_CLASS])
                yield found


def _gather(rows: Iterator[RosterPupil | Skipped]) -> tuple[list[RosterPupil], list[Skipped]]:
    pupils: list[RosterPupil] = []
    skipped: list[Skipped] = []
    by_id: dict[str, RosterPupil] = {}
    for found in rows:
        if isinstance(found, Skipped):
            skipped.append(found)
        elif first := by_id.get(found.school_id):
            skipped.append(_repeat(found, first))
        else:
            pupils.append(found)
            if found.school_id:
                by_id[found.school_id] = found
        if len(pupils) > MAX_PUPILS:
            raise UnreadableRoster(
                _("This list has over 5,000 pupils. Split it into smaller files.")
            )
        if len(pupils) + len(skipped) > MAX_ROWS:
            raise UnreadableRoster(
                _("This list has over 100,000 rows. Split it into smaller files.")
            )
    if not pupils:
        people = [each for each in skipped if each.name]
        causes = [f"{place(each.row, each.sheet)}: {each.reason}" for each in people[:1]]
        raise UnreadableRoster(" ".join([_("No pupils were found in this list."), *causes]))
    return pupils, skipped


def _repeat(pupil: RosterPupil, first: RosterPupil) -> Skipped:
    if pupil.name == first.name:
        reason = _("This pupil is already listed (%(place)s).")
    else:
        reason = _("Another name has the same ID (%(place)s). Check that both IDs are right.")
    return Skipped(
        pupil.row, reason % {"place": place(first.row, first.sheet)}, pupil.name, pupil.sheet
    )
