"""Sheets laid out as a table, with the columns in any order."""

import csv
import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from disputes.sheets.clues import BULL_WORDS, COW_WORDS, is_tally, read_count
from disputes.sheets.sheet import BadLine

SEPARATORS = "\t;,|"
HEADINGS = {
    "guess": "guess(es|ed)?|words?|codes?|essai|tipp|intento",
    "bulls": f"{BULL_WORDS}|b|🐂|🐃",
    "cows": f"{COW_WORDS}|c|🐄|🐮",
    "clue": "results?|clues?|scores?|answers?|response|reply|feedback|hints?",
    "secret": "secret",
    "turn": "turns?|rounds?|go|moves?|no|nr|n|#",
    "turn or guess": "numbers?|try|tries|attempts?",
}


@dataclass(frozen=True)
class Columns:
    separator: str
    roles: tuple[str, ...]

    @property
    def cows_first(self) -> bool:
        order = [role for role in self.roles if role in ("bulls", "cows", "cows bulls")]
        return bool(order) and order[0] != "bulls"

    def cells(self, text: str) -> dict[str, str] | None:
        """The row by role, or None if it does not follow the headings."""
        cells = _split(text, self.separator)
        if self.separator == " " and (len(cells) != len(self.roles) or not self._is_shuffled):
            return None
        if len(cells) < 2 or any(cells[len(self.roles) :]):
            return None
        return dict(zip(self.roles, cells + [""] * len(self.roles), strict=False))

    @property
    def _is_shuffled(self) -> bool:
        """Spaces are a weak sign of columns, so trust them only where plain reading would fail."""
        return next(role for role in self.roles if role != "turn") != "guess" or "" in self.roles


def read_headings(text: str) -> Columns | None:
    if re.search(r"\d{3}|\d ?[abc]\b|\d (bull|cow)", text):
        return None
    for separator in [*(mark for mark in SEPARATORS if mark in text), " "]:
        cells = _split(text, separator)
        if separator == " ":
            cells = re.split(r"\s{2,}", text.strip()) if "  " in text.strip() else cells
            cells = [cell for cell in cells if cell not in ("my", "your", "the", "-", "/")]
        roles = [_role(cell) for cell in cells]
        if "a" in cells and "b" in cells:
            roles[cells.index("a")], roles[cells.index("b")] = "bulls", "cows"
        for index in reversed(range(len(roles))):
            if roles[index] == "turn or guess":
                roles[index] = "turn" if "guess" in roles else "guess"
        if separator == " " and {"and", "&"} & set(text.split()[:2]):
            return None  # The game's name, which is "Cows and Bulls" to some.
        if "guess" not in roles and sorted(roles[-2:]) == ["bulls", "cows"] and len(roles) <= 3:
            roles = ["guess", *roles[-2:]] if roles[0] != "turn" else ["turn", "guess", *roles[1:]]
        if "guess" in roles and {"bulls", "cows", "clue", "cows bulls"} & set(roles):
            return Columns(separator, tuple(roles))
    return None


def clue_text(cells: dict[str, str], length: int) -> str:
    """The row's clue, as it would be written in a line."""
    bulls, cows = cells.get("bulls", ""), cells.get("cows", "")
    if not (bulls or cows):
        return cells.get("clue") or cells.get("cows bulls", "")
    counts = [read_count(bulls), read_count(cows)]
    if not (bulls and cows) and (is_tally(bulls or cows) or counts[0] == length):
        counts = [count or 0 for count in counts]
    if None not in counts:
        return "{} bulls {} cows".format(*counts)
    if not cows and counts[0] is None:
        return bulls  # A remark such as "nothing" or "lost", written across both columns.
    raise BadLine(_("Write one number for bulls and one for cows. Write 0 for none."))


def _split(text: str, separator: str) -> list[str]:
    if separator == " ":
        return text.split()
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _role(heading: str) -> str:
    found = [
        role
        for word in re.findall(r"[^\W\d_]+|[#🐂🐃🐄🐮]", heading)
        for role, words in HEADINGS.items()
        if re.fullmatch(words, word)
    ]
    if "bulls" in found and "cows" in found:
        return "clue" if found.index("bulls") < found.index("cows") else "cows bulls"
    if "secret" in found:
        return "secret"
    if "guess" in found and "turn" in found:
        return "turn"
    return next((role for role in ("bulls", "cows", *HEADINGS) if role in found), "")
