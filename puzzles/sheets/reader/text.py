"""From a file or a paste to numbered lines of plain text."""

import re
import unicodedata

from django.utils.translation import gettext as _

from core.text_encoding import encoding_of
from puzzles.sheets.reader.entries import PossibleTurn
from puzzles.sheets.reader.patterns import LETTER
from puzzles.sheets.sheet import MAX_BYTES, NumberedLine, ReadingProblem, UnreadableSheet

MAX_LINE = 500
MAX_LINES = 2_000
CONTROL_CHARACTERS = re.compile(r"[\x01-\x08\x0e-\x19\x1b-\x1f]")
# A byte-order mark, a fixed-width export's padding and DOS's end of file.
FILE_MARKS = re.compile("[\ufeff\x00\x1a]")
SIMPLER = (
    (re.compile("[\u200b-\u200f\u2060\ufe0f\u20e3\xad]"), ""),  # Cannot be seen.
    (re.compile("[\u2010-\u2015\u2212\u2796]"), "-"),
    (re.compile("\u2795"), "+"),
    (re.compile("[\u201c\u201d]"), '"'),
    (re.compile("\u2019"), "'"),
    (re.compile(r'="(\d+)"'), r"\1"),  # How a spreadsheet keeps a leading zero.
    (re.compile(rf"(?<={LETTER}{{3}}) ?[(\[{{](s|x|en)[)\]}}]"), r"\1"),  # "bull(s)"
    (re.compile(r"\b(bull|cow)['/]s\b(?! ?eye)"), r"\1s"),
)


def written_lines(content: bytes | str) -> list[PossibleTurn]:
    """Each line that has something on it, numbered as an editor would."""
    entries = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", _text_of(content)), start=1):
        line = NumberedLine(number, " ".join(raw.split()))
        # Normalising a run of accents takes quadratic time, and can itself lengthen a line.
        if len(raw) > MAX_LINE or len(text := _plain(raw)) > MAX_LINE:
            raise UnreadableSheet(
                ReadingProblem(_("This is too long. Put one turn on each line."), line)
            )
        if any(character.isalnum() or _is_picture(character) for character in text):
            entries.append(PossibleTurn(line, text))
        if len(entries) > MAX_LINES:
            raise UnreadableSheet(
                ReadingProblem(_("This sheet has over 2,000 lines. Check one game at a time."))
            )
    return entries


def _text_of(content: bytes | str) -> str:
    data = content[: MAX_BYTES + 1]
    if len(data if isinstance(data, bytes) else data.encode(errors="replace")) > MAX_BYTES:
        raise UnreadableSheet(
            ReadingProblem(_("This sheet is over 64 KB. Check one game at a time."))
        )
    text = data if isinstance(data, str) else data.decode(encoding_of(data) or "utf-8", "replace")
    if CONTROL_CHARACTERS.search(text):
        raise UnreadableSheet(
            ReadingProblem(
                _("This is not plain text. Save it as CSV UTF-8, or copy and paste the turns.")
            )
        )
    return FILE_MARKS.sub("", text)


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).lower()
    for pattern, replacement in SIMPLER:
        text = pattern.sub(replacement, text)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _is_picture(character: str) -> bool:
    is_ruling = "\u2500" <= character <= "\u259f"
    return unicodedata.category(character) == "So" and not is_ruling
