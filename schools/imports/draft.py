"""A class list as the teacher has it so far.

It travels in one signed field of the preview, so the server keeps nothing until it is saved.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.core import signing
from django.utils.translation import gettext as _

from core.errors import Refused
from schools.imports.matching import Child, Known
from schools.models import School
from schools.models.school import new_token
from schools.rosters import Roster
from schools.rosters.roster import place

LASTS = timedelta(hours=12)
# A row's answer is one of these or a pupil's id. An answer for all like rows is one of these.
SAME, ANOTHER = "same", "another"


@dataclass(repr=False)
class DraftRow:
    name: str
    class_name: str = ""
    school_id: str = ""
    is_ticked: bool = True
    answer: str = ""
    note: str = ""
    name_with_note: str = ""
    keeps_note: bool = False
    place: str = ""
    remark: str = ""  # The reader's reason for leaving it out, or for doubting it.

    @property
    def child(self) -> Child:
        name = self.name_with_note if self.keeps_note else self.name
        return Child(name, self.class_name, self.school_id)


@dataclass(repr=False)
class Draft:
    rows: list[DraftRow]
    # For a new school year: each class's new name by its id, or "" if it leaves.
    moves: dict[str, str] | None = None
    answers_for_all: dict[str, str] = field(default_factory=dict)  # By `Doubt`.
    leavers: list[int] = field(default_factory=list)
    accents_in_doubt: bool = False
    token: str = field(default_factory=new_token)
    seen: str = ""  # The fingerprint of the plan that the teacher was shown.


def rows_from(roster: Roster, pupils: Sequence[Known], typed_class: str) -> list[DraftRow]:
    """A row with no class gets the one typed, or else the one that its pupil is in now."""
    names = {pupil.name_key for pupil in pupils}
    classes = {
        (pupil.name_key, pupil.school_id): pupil.class_name
        for pupil in pupils
        if pupil.school_id and not pupil.is_archived
    }
    overrides = typed_class if roster.layout.class_is_from_title else ""
    return [
        DraftRow(
            name=entry.name,
            class_name=overrides
            or entry.class_name
            or typed_class
            or classes.get((entry.name.casefold(), entry.school_id), ""),
            school_id=entry.school_id,
            is_ticked=entry.is_ticked,
            note=entry.note,
            name_with_note=entry.name_with_note,
            # A note that a teacher put back before is part of that pupil's name.
            keeps_note=entry.name_with_note.casefold() in names,
            place=place(entry.row, entry.sheet),
            remark=entry.reason or entry.doubt,
        )
        for entry in roster.entries
    ]


def seal(school: School, draft: Draft) -> str:
    fields = vars(draft) | {"rows": [list(vars(row).values()) for row in draft.rows]}
    return signing.dumps(fields, salt=_salt(school), compress=True)


def unseal(school: School, sealed: str) -> Draft:
    try:
        fields = signing.loads(sealed, salt=_salt(school), max_age=LASTS)
    except signing.BadSignature:
        raise Refused(_("That preview is too old, so nothing was changed. Try again.")) from None
    return Draft(**fields | {"rows": [DraftRow(*row) for row in fields["rows"]]})


def _salt(school: School) -> str:
    return f"schools.draft.{school.pk}"
