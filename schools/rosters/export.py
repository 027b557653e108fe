"""Class lists that open properly in Excel and read back unchanged."""

import csv
import io
from collections.abc import Iterable

import openpyxl
from openpyxl.styles import Font

from leagues.spreadsheets import guard
from schools.rosters.cells import clean
from schools.rosters.roster import RosterPupil

# Not translated: the first tells the reader that names need no tidying or turning round.
HEADINGS = ("Name (as shown)", "Class", "School ID")
WIDTHS = {"A": 32, "B": 16, "C": 20}
TEXT_FORMAT = "@"


def to_csv(pupils: Iterable[RosterPupil]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(guard, row) for row in _rows(pupils))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def to_xlsx(pupils: Iterable[RosterPupil]) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Pupils"
    sheet.freeze_panes = "A2"
    for number, row in enumerate(_rows(pupils), start=1):
        for column, text in enumerate(row, start=1):
            cell = sheet.cell(number, column, text)
            cell.data_type = "s"  # openpyxl would store text that starts with "=" as a formula.
            cell.number_format = TEXT_FORMAT
    for letter, width in WIDTHS.items():
        sheet.column_dimensions[letter].width = width
        sheet.column_dimensions[letter].number_format = TEXT_FORMAT
        sheet[f"{letter}1"].font = Font(bold=True)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _rows(pupils: Iterable[RosterPupil]) -> list[Iterable[str]]:
    return [
        HEADINGS,
        *(map(clean, (each.name, each.class_name, each.school_id)) for each in pupils),
    ]
