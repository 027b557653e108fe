"""Taking the teacher's changes from the preview's table, which shows one page of the rows."""

from dataclasses import replace

from django.http import QueryDict

from schools.imports.draft import ANOTHER, SAME, Draft, DraftRow
from schools.imports.matching import Doubt
from schools.rosters.cells import clean


def edited(draft: Draft, sent: QueryDict) -> Draft:
    """What is typed is kept even if it will not do: the plan marks such rows."""
    answers = draft.answers_for_all | {
        doubt.value: sent.get(f"all-{doubt}", "") for doubt in Doubt if f"all-{doubt}" in sent
    }
    return replace(
        draft,
        rows=[
            _edited_row(row, number, sent) if f"name-{number}" in sent else row
            for number, row in enumerate(draft.rows)
        ],
        answers_for_all={doubt: to for doubt, to in answers.items() if to in (SAME, ANOTHER)},
        leavers=[int(pk) for pk in sent.getlist("leaver") if pk.isdecimal() and len(pk) < 20],
    )


def to_ask_again(draft: Draft) -> Draft:
    """Once the pupils have changed, only an answer that names one still means what it did.

    "Another child" may by now be a pupil, as when the same list was saved in another tab.
    """
    rows = [replace(row, answer="") if row.answer == ANOTHER else row for row in draft.rows]
    return replace(draft, rows=rows, answers_for_all={})


def _edited_row(row: DraftRow, number: int, sent: QueryDict) -> DraftRow:
    name = clean(sent.get(f"name-{number}", ""))
    return replace(
        row,
        name=name,
        name_with_note=row.name_with_note if name == row.name else f"{name} ({row.note})",
        class_name=clean(sent.get(f"class-{number}", "")),
        is_ticked=f"tick-{number}" in sent,
        keeps_note=bool(row.note) and f"note-{number}" in sent,
        answer=sent.get(f"who-{number}", ""),
    )
