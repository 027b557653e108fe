"""A false ID would hand one child's account to another, so IDs are judged by their values."""

import re
from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from schools.rosters.headings import meaning
from schools.rosters.roster import LeftOut, RosterEntry

CHILDREN = (None, LeftOut.HIDDEN, LeftOut.LEFT)
LARGEST_ROLL_NUMBER = 199
SLIPS_FORGIVEN = 0.05  # The share of pupils who may have another's ID by mistake.


def why_not_ids(entries: list[RosterEntry], heading: str) -> str:
    """Why the values taken as IDs cannot stand for pupils, if they cannot."""
    holders, by_class = defaultdict(set), defaultdict(list)
    for entry in entries:
        if entry.school_id and entry.left_out in CHILDREN:
            holders[entry.school_id].add(entry.name)
            by_class[entry.class_name].append(entry.school_id)
    count = sum(map(len, holders.values()))
    is_a_roll = meaning(heading) == ("roll_number", 0)
    is_a_count = _are_small if is_a_roll else _count_up
    fewest = 1 if is_a_roll else len(by_class) + 1  # One pupil with the ID 1 shows nothing.
    if count >= fewest and all(map(is_a_count, by_class.values())):
        return _("It counts 1, 2, 3 within a class, so it is not a pupil's own ID.")
    if count - len(holders) > count * SLIPS_FORGIVEN:
        return _("Different names have the same value, so it is not a pupil's own ID.")
    return ""


def _are_small(values: list[str]) -> bool:
    return all(
        re.fullmatch(r"\d+\.?", each) and float(each) <= LARGEST_ROLL_NUMBER for each in values
    )


def _count_up(values: list[str]) -> bool:
    """From 1, in any order, with a few gaps where children have left. "001" is meant as an ID."""
    if not all(re.fullmatch(r"(?:0?\d|[1-9]\d\d?)\.?", value) for value in values):
        return False
    numbers = {float(value) for value in values}
    return (
        len(numbers) == len(values)
        and min(numbers) <= 1 + len(numbers) // 10
        and max(numbers) <= len(numbers) * 1.5
    )


def without_shared_ids(entries: list[RosterEntry]) -> list[RosterEntry]:
    """Nothing says whose it is, so neither child gets it."""
    holders = defaultdict(set)
    for entry in entries:
        if entry.is_ticked and entry.school_id:
            holders[entry.school_id].add(entry.name.casefold())
    doubt = _("Another name has the ID %(id)s too, so it is left out for both.")
    return [
        replace(entry, school_id="", doubt=doubt % {"id": entry.school_id})
        if len(holders.get(entry.school_id, ())) > 1
        else entry
        for entry in entries
    ]
