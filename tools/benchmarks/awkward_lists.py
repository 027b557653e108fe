"""Uploads that are within the size limit but costly to read, by accident or by design."""

import io
import zipfile
from collections.abc import Callable

from schools.rosters import MAX_BYTES, RosterPupil, to_xlsx

SHEET, STYLES = "xl/worksheets/sheet1.xml", "xl/styles.xml"
CLASS = [RosterPupil(f"Ann Lee{chr(97 + n % 26)}", "4B", f"A{n}") for n in range(30)]


def _workbook_with(part: str, before: str, addition: str) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(to_xlsx(CLASS))) as plain,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in plain.namelist():
            text = plain.read(name).decode()
            changed.writestr(
                name, text.replace(before, addition + before) if name == part else text
            )
    return file.getvalue()


def _under_the_list(rows: str) -> bytes:
    return _workbook_with(SHEET, "</sheetData>", rows)


def _blank_rows() -> bytes:
    row = '<row r="{0}" s="1" customFormat="1" ht="15" customHeight="1"/>'
    return _under_the_list("".join(map(row.format, range(32, 1_048_577))))


def _blank_cells() -> bytes:
    row = '<row r="{0}"><c r="A{0}" s="1"/></row>'
    return _under_the_list("".join(map(row.format, range(32, 1_000_032))))


def _wide_export() -> bytes:
    headings = ",".join(["Forename,Surname,Class,UPN,DOB", *(f"Mark {n}" for n in range(95))])
    marks = ",".join(["some text"] * 95)
    rows = (f"Ann,Lee,{n // 30}B,A{n},2018-03-09,{marks}" for n in range(5000))
    return "\n".join([headings, *rows]).encode()


def _full_of(text: str) -> bytes:
    return text.encode() * (MAX_BYTES // len(text.encode()))


# Ordinary accidents and big exports, which have to be read.
TO_BE_READ: dict[str, Callable[[], bytes]] = {
    "a class": lambda: to_xlsx(CLASS),
    "a million blank formatted rows": _blank_rows,
    "a million blank formatted cells": _blank_cells,
    "5,000 pupils in 100 columns": _wide_export,
}
MAY_BE_REFUSED: dict[str, Callable[[], bytes]] = {
    "three million styles": lambda: _workbook_with(
        STYLES, "</cellXfs>", '<xf numFmtId="0"/>' * 3_000_000
    ),
    "three million cells in a row": lambda: _under_the_list(
        f'<row r="32">{"<c><v>1</v></c>" * 3_000_000}</row>'
    ),
    "a stray cell a million rows down": lambda: _under_the_list(
        '<row r="1000000"><c r="CA1000000"><v>1</v></c></row>'
    ),
    "5 MB of names": lambda: _full_of("Ann Lee\n"),
    "5 MB of commas": lambda: _full_of("a,"),
    "5 MB of accents": lambda: _full_of("\u0301\u0323"),
}
