"""Class lists that open properly in Excel and read back unchanged."""

import csv
import io
from collections.abc import Iterable

from core.spreadsheets import guard
from schools.rosters.cells import clean
from schools.rosters.roster import RosterPupil

# Not translated: the first tells the reader that names need no tidying or turning round.
HEADINGS = ("Name (as shown)", "Class", "School ID")
WIDTHS = (32, 16, 20)
TEXT_FORMAT = "@"


def to_csv(pupils: Iterable[RosterPupil]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(guard, row) for row in _rows(pupils))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def to_xlsx(pupils: Iterable[RosterPupil]) -> bytes:
    import xlsxwriter  # Here, since every reading's process would otherwise wait for it.

    file = io.BytesIO()
    # Otherwise each sheet, names and all, is put together in a temporary file.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        plain = book.add_format({"num_format": TEXT_FORMAT})
        bold = book.add_format({"num_format": TEXT_FORMAT, "bold": True})
        sheet = book.add_worksheet("Pupils")
        sheet.freeze_panes(1, 0)
        for column, width in enumerate(WIDTHS):
            sheet.set_column(column, column, width, plain)
        for number, row in enumerate(_rows(pupils)):
            for column, text in enumerate(row):
                sheet.write_string(number, column, text, plain if number else bold)
    return file.getvalue()


def _rows(pupils: Iterable[RosterPupil]) -> list[Iterable[str]]:
    return [
        HEADINGS,
        *(map(clean, (each.name, each.class_name, each.school_id)) for each in pupils),
    ]
