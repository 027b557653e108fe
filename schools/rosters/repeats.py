"""Rows that list one child twice."""

from dataclasses import replace

from django.utils.translation import gettext as _

from schools.rosters.roster import LeftOut, RosterEntry, place
from schools.rosters.rows import Found


def without_repeats(blocks: list[list[Found]]) -> list[RosterEntry]:
    """Within a block, two rows of one name are two children unless something shows otherwise."""
    entries = []
    by_mark: dict[tuple[str, ...], RosterEntry] = {}
    in_earlier_blocks: dict[tuple[str, ...], RosterEntry] = {}
    for block in blocks:
        in_this_block: dict[tuple[str, ...], RosterEntry] = {}
        for entry, person, _is_under_a_title in block:
            if entry.is_ticked:
                child = (entry.name, entry.note, entry.class_name, entry.school_id)
                in_this_block.setdefault(child, entry)
                first = in_earlier_blocks.get(child, entry) if entry.class_name else entry
                if mark := entry.school_id or person:
                    first = by_mark.setdefault((entry.name.casefold(), mark), first)
                entry = entry if first is entry else _repeat(entry, first)
            entries.append(entry)
        in_earlier_blocks = in_this_block | in_earlier_blocks
    return entries


def _repeat(entry: RosterEntry, first: RosterEntry) -> RosterEntry:
    reason = _("This pupil is already listed (%(place)s).")
    reason %= {"place": place(first.row, first.sheet)}
    return replace(entry, left_out=LeftOut.DUPLICATE, reason=reason)
