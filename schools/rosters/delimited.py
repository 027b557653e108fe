"""The cells of CSV, TSV and pasted text.

Only ASCII is split on, so that a cell can be decoded again in another encoding.
"""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from schools.rosters.captions import first_worded, is_caption, names_a_group
from schools.rosters.class_names import CLASS_WORD, is_class
from schools.rosters.headings import mapping_from, roles_in
from schools.rosters.names import NAME_SUFFIX, take_apart
from schools.rosters.roster import UnreadableRoster
from schools.rosters.tables import FIRST_ROWS, MAX_CELL, CellGrid, CellRow, gather

SEPARATORS = ("\t", ";", "|", ",")
GAPS = "  "  # Columns lined up with spaces.
NONE = ""
DECLARED = re.compile(r'"?sep=([\t;|,:])"?[\t;, ]*', re.IGNORECASE)
PADDING = re.compile(r'(?<!\x00)\x00++(?=[,;|"\t\r\n]|$)')  # Left by fixed-width exports.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
NUMBER = r"\(?\d{1,3}[.)]\s*(?=[^\W\d])"
NEXT_NUMBER = re.compile(rf"(?i)[\s,;](?={NUMBER}(?!(?:{CLASS_WORD.either})\b))")  # Not "4. Klasse"
IN_BRACKETS = r"[^()]{0,80}\)"
MOST_HEADINGS = 5000  # Characters in a line of them.


def read_text(text: str) -> CellGrid:
    lines = _lines(text)
    if declared := DECLARED.fullmatch(lines[0]):
        return CellGrid(gather(_quoted_rows(["", *lines[1:]], declared[1])), is_delimited=True)
    first = [line[:MOST_HEADINGS] for line in islice(filter(str.strip, lines), FIRST_ROWS)]
    if _is_address_list(first):
        # A comma after an address ends a person, and one before it is part of the name.
        lines = [re.sub(r"(@[^\s,;@]*) *,", r"\1;", line) for line in lines]
        return CellGrid(gather(_one_row_each(lines, ";")))
    if _has_several_to_a_line(first):
        parts = ((n, part) for n, line in enumerate(lines, 1) for part in _run_in(line) or [line])
        return CellGrid(gather(CellRow(number, [part]) for number, part in parts))
    if len(first) == 1 and (between := _between_names(first[0])):
        return CellGrid(gather(_one_row_each(lines, between)))
    separator = _separator_from_headings(first)
    if separator is None:
        separator = _separator_from_values([line for line in first if not _is_caption(line)])
    if separator in SEPARATORS:
        return CellGrid(gather(_quoted_rows(lines, separator)), is_delimited=True)
    rows = (
        CellRow(number, _split(line, separator)) for number, line in enumerate(lines, 1) if line
    )
    return CellGrid(gather(rows), is_delimited=separator == GAPS)


def _lines(text: str) -> list[str]:
    text = PADDING.sub("", text).replace("\ufeff", "").rstrip("\x1a")
    if CONTROL_CHARACTERS.search(text):
        raise UnreadableRoster(
            _("This file is not text or a workbook. Save it as CSV UTF-8 or .xlsx.")
        )
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _is_address_list(lines: list[str]) -> bool:
    """Such as "Lee, Ann <al@example.org>; Bo Fox <bf@example.org>"."""
    return all("@" in line and "\t" not in line.strip() for line in lines) and any(
        re.search(r"[<(][^\s<(@]+@[^\s@]+[>)]", line) for line in lines
    )


def _has_several_to_a_line(lines: list[str]) -> bool:
    """Most lines must, and a label that comes again stands before one "Lee, Ann" at a time."""
    starts = [run[0] for line in lines if (run := _run_in(line))]
    others = [line for line in lines if not (_run_in(line) or _is_caption(line))]
    is_in_groups = bool(starts) and len(set(starts)) == len(starts) >= len(others)
    return is_in_groups and _separator_from_headings(others) in (None, NONE)


def _run_in(line: str) -> list[str]:
    """The parts of "1. Ann 2. Bo" or "Table 1: Ann, Bo", and none for any other line."""
    label, _colon, rest = (part.strip() for part in line.partition(":"))
    if rest and len(label) < MAX_CELL and not re.search("[\t;|,]", label) and names_a_group(label):
        between = ";" if ";" in rest else r"[,\t]\s*(?:and )?| and | & "
        names = _numbered(rest) or re.split(rf"(?:{between})(?!{IN_BRACKETS})", rest.rstrip("."))
        return [f"{label}:", *names]
    return _numbered(line.strip())


def _numbered(text: str) -> list[str]:
    parts = NEXT_NUMBER.split(text) if re.match(NUMBER, text) else []
    return parts if len(parts) > 1 else []


def _between_names(line: str) -> str:
    """What divides a lone line such as "Ann Lee, Ben Fox and Cy Hale", as a pattern."""
    if re.search(r'[\d@"\t]', line) or mapping_from(CellRow(0, re.split("[,;]", line))).has_name:
        return ""
    if "; " in line:
        return ";"
    between = ", and | and |, "
    return between if len(re.split(between, line)) > 2 else ""


def _one_row_each(lines: list[str], between: str) -> Iterator[CellRow]:
    for number, line in enumerate(lines, start=1):
        for person in re.split(between, re.sub(r"(?i)^ *(?:to|cc|bcc):", "", line)):
            yield CellRow(number, [re.sub(r"""^ *(["'])(.+)\1""", r"\2", person[:MAX_CELL])])


def _separator_from_headings(lines: list[str]) -> str | None:
    """The one that reveals the most headings, if there are any."""

    def headings(separator: str) -> int:
        rows = (CellRow(0, _split(line, separator)) for line in lines)
        return max((len(roles_in(row)) for row in rows if mapping_from(row).has_name), default=0)

    present = [each for each in (NONE, *SEPARATORS, GAPS) if any(each in line for line in lines)]
    counts = {separator: headings(separator) for separator in present}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _separator_from_values(lines: list[str]) -> str:
    """The one that splits most of the lines. A tab is never part of a name, so one is enough."""
    for separator in SEPARATORS:
        split = [line for line in lines if len(_split(line, separator)) > 1]
        if split and (separator == "\t" or len(split) * 2 >= len(lines)):
            return NONE if separator == "," and _commas_are_within_names(split) else separator
    beside = [_split(line, GAPS)[1:] for line in lines]
    return GAPS if beside and all(cells and is_class(cells[-1]) for cells in beside) else NONE


def _is_caption(line: str) -> bool:
    return is_caption(first_worded(re.split("[\t;|,]", line[:MAX_CELL].replace('"', ""))))


def _commas_are_within_names(lines: list[str]) -> bool:
    """Tell "Reed, Sam" and "Sam Reed (EAL, FSM)" from "Sam Reed, 5B" and "Sam Reed, Oak"."""
    if any(re.search(r",(?! )|@", line) for line in lines):
        return False
    parts = [take_apart(line[:MAX_CELL]) for line in lines]
    names = [NAME_SUFFIX.sub("", part.name) for part in parts if "," in part.name]
    if any(part.class_name and "," not in part.name for part in parts) or any(
        re.search(r",.*[,\d]", n) for n in names
    ):
        return False
    befores, afters = ([name.partition(",")[i] for name in names] for i in (0, 2))
    are_classes = all(" " in each for each in befores) and len(set(afters)) * 2 <= len(afters)
    return not (names and are_classes)


def _split(line: str, separator: str) -> list[str]:
    if separator == GAPS:
        return re.split(" {2,}", line.strip(" "))
    if separator == NONE:
        quoted = re.fullmatch(r'"((?:[^"]|"")*+)"', line.strip(" "))
        return [quoted[1].replace('""', '"') if quoted else line]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _quoted_rows(lines: list[str], separator: str) -> Iterator[CellRow]:
    def parse(part: list[str], *, strict: bool) -> Iterator[list[str]]:
        ended = (f"{line}\n" for line in part)
        return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)

    start = 0
    try:
        for cells in parse(lines, strict=False):
            length = 1 + "".join(cells).count("\n")
            if length > 1:
                # Stray quotes are forgiven within a line, but must not swallow the next pupils.
                list(parse(lines[start : start + length], strict=True))
            if any(cells):
                yield CellRow(start + 1, cells)
            start += length
    except csv.Error:
        raise UnreadableRoster(
            _("A quotation mark is never closed, or a cell is far too long. Fix it and try again."),
            start + 1,
        ) from None
