"""Writing an Excel workbook in which typed text stays text."""

import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime

from django.utils import timezone

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST_COLUMN = 400  # Pixels.


def workbook(sheets: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    """Each sheet's first row is its headings. Times are in the current zone."""
    import xlsxwriter  # Here, since few requests need it.

    file = io.BytesIO()
    # Otherwise each sheet, names and all, is put together in a temporary file.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 1)
            for number, row in enumerate(rows):
                for column, value in enumerate(row):
                    if isinstance(value, datetime):
                        sheet.write_datetime(number, column, timezone.make_naive(value), moment)
                    elif isinstance(value, date):
                        sheet.write_datetime(number, column, value, day)
                    elif isinstance(value, int | float):
                        sheet.write_number(number, column, value)
                    elif value is not None:
                        sheet.write_string(number, column, str(value), None if number else heading)
            sheet.autofit(WIDEST_COLUMN)
    return file.getvalue()
