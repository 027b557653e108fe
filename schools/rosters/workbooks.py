"""The cells of an .xlsx, .xls or .ods workbook."""

import io
import zipfile
from collections.abc import Callable, Iterator
from datetime import date

from django.utils.translation import gettext as _
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from schools.rosters import sheet_formatting
from schools.rosters.roster import MAX_COLUMNS, MAX_UNPACKED_BYTES, UnreadableRoster
from schools.rosters.sheet_formatting import Appearance, LastRows
from schools.rosters.tables import MAX_CELL, CellGrid, CellRow, gather

ZIP_MARK = b"PK\x03\x04"
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
MAX_SHEETS = 200

AppearanceReader = Callable[[bytes, LastRows], dict[str, Appearance]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_MARK, OLD_OFFICE_MARK))


def read_workbook(data: bytes) -> list[CellGrid]:
    try:
        read_appearance = _check_zip(data) if data.startswith(ZIP_MARK) else _check_old_office(data)
        tables = _read_values(data)
        looks = read_appearance(data, {table.sheet: table.rows[-1].number for table in tables})
    except (UnreadableRoster, MemoryError):
        raise
    except Exception:  # The libraries raise all kinds, and their messages may quote a cell.
        raise UnreadableRoster(
            _(
                "This workbook is damaged, or has a cell far away from the list. "
                "Copy just the list into a new workbook, or paste the names."
            )
        ) from None
    return [_as_shown(table, looks[table.sheet]) for table in tables]


def wrong_kind(kind: str) -> UnreadableRoster:
    return UnreadableRoster(
        _("This is %(kind)s. Save the list as .xlsx or CSV, or copy and paste the names.")
        % {"kind": kind}
    )


def _has_password() -> UnreadableRoster:
    return UnreadableRoster(_("This workbook has a password. Save a copy without one."))


def _check_old_office(data: bytes) -> AppearanceReader:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise _has_password()
    if "WordDocument".encode("utf-16-le") in data:
        raise wrong_kind(_("a Word document"))
    return sheet_formatting.of_xls


def _check_zip(data: bytes) -> AppearanceReader:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UnreadableRoster(
                _("This workbook unpacks to over 200 MB. Save just the class list.")
            )
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            return sheet_formatting.of_xlsx
        if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
            return sheet_formatting.of_ods
    kinds = {
        "content.xml": _("an OpenDocument file that is not a spreadsheet"),
        "word/document.xml": _("a Word document"),
        "xl/workbook.bin": _("a binary Excel (.xlsb) file"),
        "Index/Document.iwa": _("an Apple Numbers or Pages file"),
    }
    raise wrong_kind(next((kinds[name] for name in kinds if name in names), _("a zip file")))


def _read_values(data: bytes) -> list[CellGrid]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise _has_password() from None
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if len(sheets) > MAX_SHEETS:
        raise UnreadableRoster(_("This workbook has over 200 sheets. Split it into smaller files."))
    return [
        CellGrid(rows, sheet.name, is_hidden=sheet.visible != SheetVisibleEnum.Visible)
        for sheet in sheets
        if (rows := gather(_rows(book.get_sheet_by_name(sheet.name))))
    ]


def _rows(sheet: CalamineSheet) -> Iterator[CellRow]:
    if sheet.start is None:
        return
    margin = [""] * min(sheet.start[1], MAX_COLUMNS)  # calamine leaves out empty first columns.
    for number, values in enumerate(sheet.iter_rows(), start=1):
        if values.count("") < len(values):
            yield CellRow(number, margin + [_text(value) for value in values[:MAX_COLUMNS]])


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _as_shown(table: CellGrid, looks: Appearance) -> CellGrid:
    rows = {row.number: row._replace(is_hidden=row.number in looks.hidden) for row in table.rows}
    for (number, position), text in looks.texts.items():
        if number in rows and position < MAX_COLUMNS:
            cells = rows[number].cells
            cells += [""] * (position + 1 - len(cells))
            cells[position] = text[:MAX_CELL]
    return table._replace(rows=list(rows.values()))
