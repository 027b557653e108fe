"""Whether a person's row starts ticked, is doubted, or spoils the whole list."""

import re
from dataclasses import replace
from statistics import median_low
from typing import NamedTuple

from django.utils.translation import gettext as _

from schools.rosters.captions import STAFF_SECTION
from schools.rosters.cells import LOST_LETTER
from schools.rosters.names import NOTE_WORD
from schools.rosters.roster import (
    MAX_CLASS,
    MAX_ID,
    MAX_NAME,
    LeftOut,
    RosterEntry,
    UnreadableRoster,
)
from schools.rosters.words import PUPIL, STAFF, Words

STAFF_TITLE = Words("staff_title")
LEFT = Words("left")
NO = Words("no")
TEST_ACCOUNT = Words("test_account")
DATE = re.compile(r"\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|\d\d/\d\d/\d\d|(?:19|20)\d\d-\d\d-\d\d")
DAMAGED = re.compile(r"#[A-Z/0]+[!?]|\d[.,]\d+E\+\d+")
NOT_A_NAME = re.compile(r"\w@\w+\.\w|^\d+\w?$|\s\d{4}|[;|]|,.*,")
ODD_IN_A_NAME = re.compile(r"\d\d|[=+?#$%&<>:]|^(?:\S+ ){5}|^M\. ")  # Or "M." for Monsieur.

Verdict = tuple[LeftOut, str]


class Standing(NamedTuple):
    """What the rest of the list says about a person."""

    role: str
    status: str
    active: str
    others_are_called_pupils: bool
    is_listed_under_staff: bool


def why_no_pupil(entry: RosterEntry, standing: Standing) -> Verdict | None:
    if _is_staff(entry, standing):
        return LeftOut.STAFF, _("This is a member of staff or another adult.")
    if standing.others_are_called_pupils and standing.role and not PUPIL.are_in(standing.role):
        return LeftOut.STAFF, _("Others are marked as pupils, and this person is not.")
    if LEFT.are(standing.status) or LEFT.are(entry.note) or NO.are(standing.active):
        return LeftOut.LEFT, _("This pupil is marked as having left.")
    if TEST_ACCOUNT.are(entry.name):
        return LeftOut.TEST, _("This is a test account.")
    if NOT_A_NAME.search(entry.name) and not DATE.search(entry.name):
        reason = _("This does not look like a name. Fix the cell, or choose another column.")
        return LeftOut.NOT_A_NAME, reason
    return None


def _is_staff(entry: RosterEntry, standing: Standing) -> bool:
    title, *rest = re.split(r"[ .]+", entry.name)
    # "(class teacher)" is a label, but "(sits near the teacher)" is a note about a child.
    label = entry.note.split()
    return (
        standing.is_listed_under_staff
        or STAFF.are_in(f"{standing.role} {standing.status}")
        or (any(rest) and STAFF_TITLE.are(title))
        or (len(label) in (1, 2) and STAFF.are(label[-1]))
        or STAFF_SECTION.are(entry.class_name)
    )


def why_unseen(entry: RosterEntry, *, is_hidden: bool) -> Verdict | None:
    if is_hidden:
        return LeftOut.HIDDEN, _("This row is hidden, perhaps by a filter.")
    if LOST_LETTER in entry.name + entry.class_name + entry.school_id:
        reason = _("Some letters could not be read. Save the list as CSV UTF-8 and try again.")
        return LeftOut.NOT_A_NAME, reason
    return None


def doubt_about(entry: RosterEntry, *, expects_a_surname: bool) -> str:
    if expects_a_surname and " " not in entry.name:
        return _("Part of the name is missing. Check that this is a pupil.")
    words = entry.name.split()
    ends_in_a_plain_word = len(words) > 2 and words[0].istitle() and words[-1].islower()
    if ODD_IN_A_NAME.search(entry.name) or ends_in_a_plain_word:
        return _name_doubt()
    if NOTE_WORD.are_in(entry.class_name):
        return _("Check that this is just a class. Pupils will see its name.")
    return ""


def with_long_names_doubted(entries: list[RosterEntry]) -> list[RosterEntry]:
    """Two words more than is usual in the list may be a note that we do not know."""

    def length(entry: RosterEntry) -> int:
        words = entry.name.split()
        return sum(not word.islower() for word in words) or len(words)  # Less "van" and "de la".

    usual = median_low(length(entry) for entry in entries if entry.is_ticked)
    return [
        replace(entry, doubt=entry.doubt or _name_doubt())
        if entry.is_ticked and length(entry) >= usual + 2
        else entry
        for entry in entries
    ]


def _name_doubt() -> str:
    return _("Check that this is just a name. Classmates will see it.")


def check_fields(entry: RosterEntry, *, only_lengths: bool) -> None:
    fields = (
        (_("name"), entry.name, MAX_NAME),
        (_("class"), entry.class_name, MAX_CLASS),
        (_("ID"), entry.school_id, MAX_ID),
    )
    for field, value, limit in fields:
        if len(value) > limit:
            cause = _("The %(field)s is over %(limit)d characters long. Shorten it.")
        elif only_lengths:
            continue
        elif DATE.search(value):
            cause = _("The %(field)s holds a date. Fix the cell, or choose another column.")
        elif DAMAGED.fullmatch(value):
            cause = _("The %(field)s was damaged when the file was saved. Export it again.")
        else:
            continue
        raise UnreadableRoster(cause % {"field": field, "limit": limit}, entry.row, entry.sheet)
