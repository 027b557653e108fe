"""What calamine does not tell about a sheet: its hidden rows, and how its numbers are shown.

Each reader stops at a sheet's last filled row where it can, since a million blank ones may follow.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import xlrd

LastRows = dict[str, int]  # By the sheet's name.

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
PADDED_FORMAT = re.compile(r'(?:"([^"]*)"|\\(.))?(0+)')  # Such as 000000 or "S"000.


@dataclass
class Appearance:
    """Rows count from 1 and columns from 0."""

    hidden: set[int] = field(default_factory=set)
    texts: dict[tuple[int, int], str] = field(default_factory=dict)

    def show(self, cell: tuple[int, int], number: float, number_format: str) -> None:
        """An ID is often a number whose zeros are only in its format."""
        if number.is_integer() and (padded := PADDED_FORMAT.fullmatch(number_format)):
            prefix = padded[1] or padded[2] or ""
            self.texts[cell] = prefix + str(int(number)).zfill(len(padded[3]))


def of_xls(data: bytes, last_rows: LastRows) -> dict[str, Appearance]:
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    )
    found = {name: Appearance() for name in last_rows}
    for name, looks in found.items():
        sheet = book.sheet_by_name(name)
        looks.hidden = {index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden}
        for index in range(min(last_rows[name], sheet.nrows)):
            for position, cell in enumerate(sheet.row(index)):
                if cell.ctype == xlrd.XL_CELL_NUMBER:
                    style = book.format_map[book.xf_list[cell.xf_index].format_key]
                    looks.show((index + 1, position), float(cell.value), style.format_str or "")
                elif cell.ctype == xlrd.XL_CELL_ERROR:
                    looks.texts[index + 1, position] = xlrd.error_text_from_code[cell.value]
    return found


def of_ods(data: bytes, last_rows: LastRows) -> dict[str, Appearance]:
    found = {}
    looks, number = Appearance(), 1
    for element in _elements(ZipFile(io.BytesIO(data)), "content.xml", "table-row", "table"):
        if element.tag == f"{TABLE}table":
            found[element.attrib[f"{TABLE}name"]] = looks
            looks, number = Appearance(), 1
            continue
        repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
        is_filled = any(len(cell) for cell in element)
        for each in range(number, number + repeats) if is_filled else ():
            if element.get(f"{TABLE}visibility", "visible") != "visible":
                looks.hidden.add(each)
            looks.texts |= {(each, position): text for position, text in _ods_numbers(element)}
        number += repeats
    return found


def _ods_numbers(row: Element) -> Iterator[tuple[int, str]]:
    position = 0
    for cell in row:
        repeats = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        text = "".join(cell[-1].itertext()) if len(cell) else ""
        if cell.get(f"{OFFICE}value-type") == "float" and re.fullmatch(r"\D*\d+", text):
            yield from ((position + each, text) for each in range(repeats))
        position += repeats


def of_xlsx(data: bytes, last_rows: LastRows) -> dict[str, Appearance]:
    archive = ZipFile(io.BytesIO(data))
    found = {name: Appearance() for name in last_rows}
    numbers = []
    for name, path in _xlsx_sheets(archive).items():
        for number, row in _xlsx_rows(archive, path, last_rows.get(name, 0)):
            if row.get("hidden") in ("1", "true"):
                found[name].hidden.add(number)
            for position, cell, value in _xlsx_values(row):
                if cell.get("t") == "e":
                    found[name].texts[number, position] = value
                elif cell.get("t", "n") == "n" and "s" in cell.attrib:
                    numbers.append((int(cell.attrib["s"]), name, (number, position), float(value)))
    formats = _xlsx_formats(archive, max(numbers)[0]) if numbers else {}
    for style, name, place, amount in numbers:
        found[name].show(place, amount, formats.get(style, ""))
    return found


def _xlsx_sheets(archive: ZipFile) -> dict[str, str]:
    """Where each sheet is in the archive."""
    paths = {
        link.get("Id"): "xl/" + re.sub("^/?xl/", "", link.attrib["Target"])
        for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    return {
        sheet.attrib["name"]: paths[value]
        for sheet in _elements(archive, "xl/workbook.xml", "sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _xlsx_rows(archive: ZipFile, path: str, last: int) -> Iterator[tuple[int, Element]]:
    number = 0
    for row in _elements(archive, path, "row"):
        number = int(row.get("r", number + 1))
        if number > last:
            return
        yield number, row


def _xlsx_values(row: Element) -> Iterator[tuple[int, Element, str]]:
    """Each cell that holds something other than text, with its position and value."""
    position = -1
    for cell in row:
        letters = cell.get("r", "").rstrip("0123456789")
        position = _position(letters) if letters else position + 1
        if cell.get("t") != "s" and (value := cell.findtext("{*}v")):
            yield position, cell, value


def _position(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _xlsx_formats(archive: ZipFile, last_style: int) -> dict[int, str]:
    """The number format of each style up to the last one that is needed."""
    codes: dict[str | None, str] = {}
    formats: dict[int, str] = {}
    has_reached_styles = False
    with archive.open("xl/styles.xml") as file:
        for _event, element in iterparse(file, ["start"]):
            tag = element.tag.rpartition("}")[2]
            has_reached_styles |= tag == "cellXfs"
            if tag == "numFmt":
                codes[element.get("numFmtId")] = element.get("formatCode", "")
            elif tag == "xf" and has_reached_styles:
                formats[len(formats)] = codes.get(element.get("numFmtId"), "")
                if len(formats) > last_style:
                    break
    return formats


def _elements(archive: ZipFile, path: str, *tags: str) -> Iterator[Element]:
    """One at a time, each emptied once it has been looked at."""
    endings = tuple("}" + tag for tag in tags)
    with archive.open(path) as file:
        for _event, element in iterparse(file):
            if element.tag.endswith(endings):
                yield element
                element.clear()
