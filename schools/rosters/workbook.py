"""Excel workbooks, and the files that are mistaken for them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Any

import openpyxl
from django.utils.translation import gettext as _

from schools.rosters.cells import clean
from schools.rosters.roster import MAX_COLUMNS, MAX_UNPACKED_BYTES, Row, Table, UnreadableRoster

ZIP_MARK = b"PK\x03\x04"
LAST_EXCEL_ROW = 1_048_576
MAX_SHEETS = 200

# openpyxl warns of styles and extensions that it drops, and a warning may quote a cell.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def refuse_other_formats(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise UnreadableRoster(_("This workbook has a password. Save a copy without one."))
        raise _wrong_kind(_("an old Excel (.xls) or Word file"))
    if data.startswith(b"%PDF"):
        raise _wrong_kind(_("a PDF"))
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        raise _wrong_kind(_("a picture"))
    if data.startswith(b"{\\rtf"):
        raise _wrong_kind(_("a rich text (.rtf) file"))
    if re.match(rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)", data[:200]):
        raise _wrong_kind(_("a web page or an XML file"))


def read_workbook(data: bytes) -> list[Table]:
    with _reporting_damage():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive)
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(sheets) > MAX_SHEETS:
        raise UnreadableRoster(_("This workbook has over 200 sheets. Split it into smaller files."))
    return [Table(partial(_rows, sheet), sheet=clean(sheet.title)) for sheet in sheets]


def _wrong_kind(kind: str) -> UnreadableRoster:
    return UnreadableRoster(
        _("This is %(kind)s. Save the list as .xlsx or CSV, or copy and paste the names.")
        % {"kind": kind}
    )


def _check_archive(archive: zipfile.ZipFile) -> None:
    # zipfile never unpacks more than the size that a member declares.
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise UnreadableRoster(_("This workbook unpacks to over 50 MB. Save just the class list."))
    kinds = {
        "content.xml": _("an OpenDocument (.ods) file"),
        "word/document.xml": _("a Word document"),
        "xl/workbook.bin": _("a binary Excel (.xlsb) file"),
        "Index/Document.iwa": _("an Apple Numbers or Pages file"),
    }
    names = set(archive.namelist())
    for name in kinds.keys() & names:
        raise _wrong_kind(kinds[name])
    if "[Content_Types].xml" not in names:
        raise _wrong_kind(_("a zip file"))


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except UnreadableRoster:
        raise
    except Exception:  # openpyxl has no error of its own, and others' messages may quote a cell.
        raise UnreadableRoster(_("This workbook is damaged. Open it and save it again.")) from None


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs declare one cell, and others a million rows.
    with _reporting_damage():
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            if number > LAST_EXCEL_ROW:
                raise OverflowError
            texts = [_text(cell) for cell in cells[:MAX_COLUMNS]]
            if any(texts):
                yield Row(number, texts)


def _text(cell: Any) -> str:
    """The cell as Excel shows it, so far as a name, a class or an ID is concerned."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if type(value) in (int, float) and value == int(value):
        padded = re.fullmatch(r'(?:"([^"]*)"|\\(.))?(0+)', cell.number_format or "")
        if padded is None:
            return str(int(value))
        return (padded[1] or padded[2] or "") + str(int(value)).zfill(len(padded[3]))
    return clean(str(value))
