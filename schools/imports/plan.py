"""What saving a draft would do: the proposals, with the teacher's answers. No database."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from schools.imports import matching
from schools.imports.draft import ANOTHER, SAME, Draft, DraftRow
from schools.imports.matching import Child, Doubt, Known, Proposal
from schools.rosters.roster import MAX_CLASS, MAX_NAME


@dataclass(repr=False)
class PlannedRow:
    number: int
    row: DraftRow
    problem: str = ""
    proposal: Proposal = field(default_factory=Proposal)
    answer: str = ""  # The row's own, if it still makes sense.
    pupil: Known | None = None
    is_new: bool = False
    is_unanswered: bool = False

    @property
    def is_settled(self) -> bool:
        return not (self.problem or self.is_unanswered)

    @property
    def has_a_guess(self) -> bool:
        """Whether "the same child" would say which."""
        return bool(self.proposal.pupil) or self.proposal.doubt == Doubt.TWICE

    @property
    def is_changed(self) -> bool:
        if not self.pupil:
            return False
        row, pupil = self.row.child, self.pupil
        return (
            pupil.is_archived
            or (row.name, row.class_key) != (pupil.name, pupil.class_key)
            or row.school_id not in ("", pupil.school_id)
        )


class Plan:
    def __init__(self, draft: Draft, pupils: Sequence[Known]) -> None:
        self.draft, self.pupils = draft, pupils
        self.lines = [
            PlannedRow(number, row, _problem(row)) for number, row in enumerate(draft.rows)
        ]
        self.listed = [line for line in self.lines if line.row.is_ticked and not line.problem]
        proposals = matching.propose({line.number: line.row.child for line in self.listed}, pupils)
        by_answer = {str(pupil.pk): pupil for pupil in pupils}
        for line in self.listed:
            line.proposal = proposals[line.number]
            _settle(line, by_answer, draft.answers_for_all.get(line.proposal.doubt or "", ""))
        self._refuse_shared_pupils()

    @property
    def is_ready(self) -> bool:
        return all(line.is_settled for line in self.lines)

    @property
    def new(self) -> list[Child]:
        return [line.row.child for line in self.lines if line.is_new]

    @cached_property
    def missing(self) -> list[Known]:
        """Nobody is offered as a leaver while an open question may be about them."""
        found = [line.pupil for line in self.listed if line.pupil]
        for line in self.listed:
            if line.is_unanswered:
                found += [line.proposal.pupil] if line.proposal.pupil else line.proposal.candidates
        return matching.missing((line.row.child for line in self.listed), found, self.pupils)

    @property
    def leavers(self) -> list[Known]:
        ticked = set(self.draft.leavers)
        return [pupil for pupil in self.missing if pupil.pk in ticked]

    @cached_property
    def fingerprint(self) -> str:
        """Changes with any pupil whom the plan involves, and not with the rest of the school."""
        shown = [
            (
                line.proposal.doubt,
                _facts(line.pupil, line.proposal.pupil, *line.proposal.candidates),
            )
            for line in self.listed
        ]
        return hashlib.sha256(repr((shown, _facts(*self.missing))).encode()).hexdigest()

    def goes_beyond(self, shown: "Plan") -> bool:
        """Whether edits have led to a match or a leaver that the teacher has not seen."""
        return not set(self.missing) <= set(shown.missing) or any(
            line.proposal.pupil != shown.lines[line.number].proposal.pupil
            for line in self.listed
            if not line.answer
        )

    def _refuse_shared_pupils(self) -> None:
        times = Counter(line.pupil.pk for line in self.listed if line.pupil)
        for line in self.listed:
            if line.pupil and times[line.pupil.pk] > 1:
                line.problem = _("Another row is taken to be this pupil too. Change one of them.")


def _problem(row: DraftRow) -> str:
    if not row.is_ticked:
        return ""
    if not row.name:
        return _("Type a name, or untick this row.")
    if not row.class_name:
        return _("Type a class, or untick this row.")
    if len(row.child.name) > MAX_NAME:
        return _("Shorten the name to %(n)s characters.") % {"n": MAX_NAME}
    if len(row.class_name) > MAX_CLASS:
        return _("Shorten the class to %(n)s characters.") % {"n": MAX_CLASS}
    return ""


def _settle(line: PlannedRow, by_answer: dict[str, Known], answer_for_all: str) -> None:
    """A row that is the same child as another row ends up neither new nor a pupil."""
    doubt, own = line.proposal.doubt, line.row.answer
    if own == ANOTHER or own in by_answer or (own == SAME and doubt == Doubt.TWICE):
        line.answer = own
    answer = line.answer or answer_for_all
    if answer in by_answer:
        line.pupil = by_answer[answer]
    elif answer == ANOTHER:
        line.is_new = True
    elif not doubt:
        line.pupil, line.is_new = line.proposal.pupil, not line.proposal.pupil
    elif answer == SAME and line.has_a_guess:
        line.pupil = line.proposal.pupil
    else:
        line.is_unanswered = True


def _facts(*pupils: Known | None) -> list[object]:
    return [pupil and tuple(vars(pupil).values()) for pupil in pupils]
