"""The rows of a block that are no person: its titles, totals and repeated headings."""

import re

from django.utils.translation import gettext as _

from schools.rosters.blocks import Block
from schools.rosters.captions import is_caption
from schools.rosters.cells import joined
from schools.rosters.class_names import class_in_title, is_year
from schools.rosters.columns import first_values
from schools.rosters.headings import is_private, roles_in
from schools.rosters.names import take_apart
from schools.rosters.roster import Mapping
from schools.rosters.tables import CellRow

LONGEST_NAME = 7  # In words.


class OtherRows:
    def __init__(
        self, block: Block, mapping: Mapping, name_columns: list[int], *, has_captions: bool
    ) -> None:
        self.block, self.header, self.mapping = block, block.header, mapping
        self.kept = list(mapping.positions.values())
        self.name_columns = name_columns
        self.has_captions = has_captions
        email = roles_in(block.header).get("email")
        self.identifying = first_values(block).keys() & {email, mapping.school_id}

    def reason(self, row: CellRow) -> str:
        """Why the row is no person, if it is not."""
        if row.number < self.header.number:
            return _("It comes before the headings.")
        same = (row.at(i).casefold() == self.header.at(i).casefold() for i in self.kept)
        if self.header.cells and all(same):
            return _("It repeats the headings.")
        if self.has_captions and self._is_caption(row):
            return _("It looks like a title, a total or a remark.")
        return ""

    def _is_caption(self, row: CellRow) -> bool:
        first, *rest = row.filled
        if not rest:
            return self._is_caption_alone(row, first)
        if first.endswith(":") or re.match(r"(?i)(grand |sub)?totals?\b|:?---", first):
            return True
        kept = [text for position in self.kept if (text := row.value(position))]
        if len(kept) == 1 and (is_caption(kept[0]) or self._is_half_a_name_among_marks(row)):
            return True
        # Beside an ID, a class or the rest of a name, "Count" or "School" is somebody's name.
        if "".join(rest).isdigit() and not row.value(self.mapping.school_id):
            return is_caption(first)
        return len(rest) == 1 and is_year(first) and bool(class_in_title(joined(row.cells)))

    def _is_caption_alone(self, row: CellRow, text: str) -> bool:
        if self.header.cells and text == row.at(self.mapping.class_name):
            return False  # A pupil whose name is missing.
        if not self.header.cells and row.cells.index(text) < self.name_columns[0]:
            return True  # It stands among the bullets.
        if row is self.block.rows[0] and re.fullmatch(r"\d\d?[A-Za-z] \w+", text):
            return True  # "4B Maths"
        if row is self.block.rows[-1] and re.fullmatch(r"\d\d?[A-Za-z]", text):
            return False  # It heads nothing, so the column may hold classes and not names.
        return is_caption(text) or len(take_apart(text).name.split()) > LONGEST_NAME

    def _is_half_a_name_among_marks(self, row: CellRow) -> bool:
        """Such as "Points" in a gradebook, in any language, where each pupil has an address."""
        return (
            self.mapping.surname is not None
            and bool(self.identifying)
            and not any(row.at(position) for position in self.identifying)
        )

    def label(self, row: CellRow) -> str:
        """Enough of a title for the teacher to know it, or to tick it if it is a name after all."""
        if row.number < self.header.number:
            return row.filled[0]
        first = row.cells.index(row.filled[0])
        in_name_columns = joined(row.value(position) for position in self.name_columns)
        if take_apart(in_name_columns).name:
            return in_name_columns
        return "" if is_private(self.header.at(first)) else row.filled[0]
