"""What a column heading means, and which row holds the headings."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from schools.rosters.captions import is_caption
from schools.rosters.roster import Mapping
from schools.rosters.tables import FIRST_ROWS, NO_HEADINGS, CellRow
from schools.rosters.words import PUPIL, VOCABULARY, Words, fold

FILLER = Words("filler", "pupil")
NUMBER = Words("number")
PRIVATE = Words("password", "private", "need")
LONGEST_HEADING = 80
ASIDES = re.compile(r"\(.*?\)|\[.*?\]|\b20\d\d(?:\W\d{2,4})?")  # "[Required]", "2026/27"
PUPIL_AS_PREFIX = re.compile(rf"^(?:{PUPIL.either})(?=id$|n[ru]|name$|naam$)")  # "Schülernummer"


class Meaning(NamedTuple):
    role: str
    rank: int = 0  # Among headings with the same role. The lowest wins.


def _key(heading: str) -> str:
    """The same for "Pupil's first name" and "firstname"."""
    return FILLER.taken_from(heading).replace(" ", "")


def _known_headings() -> dict[str, Meaning]:
    known = {
        _key(heading): Meaning(role, rank)
        for role, groups in VOCABULARY["headings"].items()
        for rank, group in enumerate(groups)
        for heading in group
    }
    pairs = {
        ("forename", "surname"): Meaning("full_name", 1),
        ("forename", "name"): Meaning("full_name", 1),
        ("name", "surname"): Meaning("full_name", 1),
        ("surname", "forename"): Meaning("reversed_name"),
        ("surname", "name"): Meaning("reversed_name"),
        ("name", "forename"): Meaning("reversed_name"),
    }
    parts = [
        (key + plural, part)
        for key, part in known.items()
        if part.role in ("forename", "surname", "name")
        for plural in ("", "s")
    ]
    wholes = {
        first + second: pairs[one.role, other.role]
        for (first, one), (second, other) in product(parts, repeat=2)
        if (one.role, other.role) in pairs
    }
    return wholes | dict(parts) | known


KNOWN = _known_headings()


def _spaced(heading: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z][a-zD])", " ", heading.replace("#", " no "))


def is_private(heading: str) -> bool:
    return PRIVATE.are_in(_spaced(heading))


@lru_cache(maxsize=1024)
def meaning(heading: str) -> Meaning | None:
    if not heading or len(heading) > LONGEST_HEADING:
        return None
    if is_private(heading):
        return Meaning("private")
    for text in dict.fromkeys([heading, ASIDES.sub("", heading)]):
        text = PUPIL_AS_PREFIX.sub("pupil ", fold(_spaced(text)))
        key = _key(text)
        if PUPIL.are_in(text) and not key:
            return Meaning("name", 1)
        if PUPIL.are_in(text) and NUMBER.are(FILLER.taken_from(text)):
            return Meaning("school_id")
        if key in KNOWN:
            return KNOWN[key]
    return None


def columns_for(role: str, header: CellRow) -> list[int]:
    """The best first."""
    ranked = (
        (known.rank, not PUPIL.are_in(_spaced(cell)), position)
        for position, cell in enumerate(header.cells)
        if (known := meaning(cell)) and known.role == role
    )
    return [position for *_order, position in sorted(ranked)]


def roles_in(header: CellRow) -> dict[str, int]:
    """The best column for each role."""
    roles = {known.role for cell in header.cells if (known := meaning(cell))}
    return {role: columns_for(role, header)[0] for role in roles}


def mapping_from(header: CellRow) -> Mapping:
    """What the headings alone suggest."""
    roles = roles_in(header)
    # "Name" is the surname beside "Vorname", and "Nombre" the forename beside "Apellidos".
    name = roles.get("name") if meaning(header.at(roles.get("name"))) == Meaning("name") else None
    forename, surname = roles.get("forename"), roles.get("surname")
    if forename is None:
        forename = name if surname is not None else None
    elif surname is None:
        surname = roles.get("second_name", name)

    def first(*wanted: str) -> int | None:
        return next((roles[role] for role in wanted if role in roles), None)

    whole = first("full_name", "reversed_name", "name") if None in (forename, surname) else None
    return Mapping(
        header_row=header.number,
        full_name=whole,
        forename=forename if whole is None else None,
        surname=surname if whole is None else None,
        second_surname=first("second_surname") if whole is None else None,
        preferred=first("preferred"),
        class_name=first("class_name", "year"),
        school_id=first("school_id", "roll_number"),
    )


def is_surely_headings(row: CellRow) -> bool:
    """One known word could be a child called Reg, or a "Student" in a column of roles."""
    return len(roles_in(row).keys() - {"private"}) > 1 and mapping_from(row).has_name


def find_headings(rows: list[CellRow]) -> CellRow:
    """The first row that is surely headings, or else the likeliest at the top of the table."""
    likeliest, most, widest_above = NO_HEADINGS, 0, 0
    for row in rows[:FIRST_ROWS]:
        if is_surely_headings(row):
            return row
        roles, has_name = roles_in(row), mapping_from(row).has_name
        is_at_top = len(row.filled) > widest_above
        is_data = len(roles) < 2 and any(re.search(r"\d{4}$|\w@\w", cell) for cell in row.cells)
        is_plausible = has_name or (len(row.filled) > 1 and bool(roles.keys() - {"private"}))
        if is_at_top and is_plausible and not is_data and len(roles) + 2 * has_name > most:
            likeliest, most = row, len(roles) + 2 * has_name
        if not is_caption(row.filled[0]):
            widest_above = max(widest_above, len(row.filled))
    return likeliest
