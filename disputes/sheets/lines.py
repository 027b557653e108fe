"""One line of a sheet: a turn, the secret, or something else."""

import re
import unicodedata
from typing import NamedTuple

from django.utils.translation import gettext as _

from disputes.sheets.clues import LABEL, PUNCTUATION, Habits, read_clue
from disputes.sheets.columns import Columns, clue_text
from disputes.sheets.sheet import BadLine
from games.rules import Clue, CodeSpace, tidy

TURN_WORD = r"(?:turn|guess|round|go|try|move|attempt|no\.?)"
NUMBERING = re.compile(
    rf"(?:{TURN_WORD} ?|[tgr])?[#(\[]? ?(\d{{1,3}})(?:st|nd|rd|th)?(?!\w)(?: {TURN_WORD}\b)?"
    r"(?P<mark>[.):\]]?)[-.):\]\s,;|\"]*"
)
LEAD_IN = re.compile(r"^(?:(?:\w+,? ){0,2}(?:guess(?:ed|es)?|tried)\b[:= ]*|[^\W\d]+: *(?=\d{4}))")
BULLETS = " \t-*•·>|,;\"'"
REMARK = re.compile(rf"(?<=\S)\s+(?:\(|#|//|<-)(?!.*(?:\d|{LABEL}))[^\W\d ]? ?[^\W\d].*$")
LOST = re.compile(
    r"(?:(?:turn|go|lost|lose|loses|missed|forfeit(?:ed)?|repeat(?:ed|s)?|invalid|void|no clue"
    r"|the|a|digit|letter|n/a|x)\b[-,:() ]*)*"
)
SECRET = re.compile(
    r"(?:(?:my|the|our|their|his|her|\w+'s) )?"
    r"(?:secret(?: (?:code|number|word))?|answer|solution|(?:code|number|word)(?= ?[:=]| is| was))"
    r"(?: is| was)?[-:=,;|\s\"]+(\d(?:[ -]?\d){2,5}|[a-z]{4})[.!,;|\s\"]*"
)
CAPTION = re.compile(
    r"(?:names?|date|class|year|room|group|game|round|match|players?|teams?|page|totals?|printed"
    r"|exported|generated|created|source|notes?|winner|sep)\b|#(?! ?\d)|//"
)
DATE = re.compile(
    r"\b(?:\d{1,2}[-/.]\d{1,2}[-/.]\d{4}|\d{4}-\d\d-\d\d|\d\d/\d\d/\d\d|\d\d?:\d\d)\b"
)
SPELLED_OUT = re.compile(r"(?:\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b\W*){4}")
# In "2 b 1234" the 2 counts bulls. It is not the turn's number.
COUNT_FIRST = re.compile(rf"\d (?:{LABEL}|[abc])\b")
COUNTED = re.compile(rf"(?:\d|\b(?:one|two|three|four|no)) ?{LABEL}|\d ?[abc]\W*\d ?[abc]\b")


class Written(NamedTuple):
    guess: str
    clue: Clue | None
    label: int | None = None  # The turn's number, if the writer gave one.


def plain(text: str) -> str:
    """Fold case, dashes, quotes and other scripts' digits, and drop what cannot be seen."""
    text = unicodedata.normalize("NFKC", text).lower()
    text = re.sub("[\u200b-\u200f\u2060\ufe0f\u20e3\xad]", "", text)
    text = re.sub("[\u2010-\u2015\u2212]", "-", text)
    text = re.sub("[\u201c\u201d]", '"', text).replace("\u2019", "'")
    text = re.sub(r'="(\d+)"', r"\1", text)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def read_secret(text: str) -> str:
    found = SECRET.fullmatch(text.strip(BULLETS + "#"))
    return tidy(found[1]) if found else ""


def looks_like_a_turn(text: str, space: CodeSpace, *, among_turns: bool) -> bool:
    """Whether a line that could not be read must be reported rather than taken for a title."""
    text = DATE.sub("", text).strip(BULLETS)
    if not text or re.match(r"#+ +[^\d ]|//|totals?\b", text):
        return False
    without_years = re.sub(r"(?<=\w )(?:19|20)\d\d\b", "", text)
    has_code = re.search(r"\d(?: ?\d){2}", without_years) or SPELLED_OUT.search(text)
    if COUNTED.search(text) or re.search(r"\W\d[,;|\t ]+\d\W*$", f" {text}"):
        return True
    if CAPTION.match(text):
        is_word = space.is_words and re.match(r"[a-z]{4} ?-", text)
        return bool(is_word or (has_code and text.startswith("round")))
    numbering = NUMBERING.match(text)
    if among_turns or has_code or (numbering and numbering["mark"]):
        return True
    if space.is_words:
        return bool(
            re.match(r"(?:\d+\W+)?(?:[a-z]{4}\s*$|[a-z]{3,5}\s*(?:[-:,;|=?\t\d]|no))", text)
        )
    return bool(re.match(r"(?=\w{0,2}\d\w?\d)\w{4,5}\b|[a-z]{4}\W+(?:nothing|\d\W+\d)", text))


class LineReader(NamedTuple):
    space: CodeSpace
    habits: Habits
    columns: Columns | None
    position: int
    is_last: bool

    def read(self, text: str) -> Written:
        cells = self.columns.cells(text) if self.columns else None
        if cells and cells["guess"]:
            return self._read_row(cells)
        text = REMARK.sub("", text).lstrip(BULLETS)
        numbering = NUMBERING.match(text)
        if numbering is None or (COUNT_FIRST.match(text) and not self.space.is_words):
            return self._read_turn(text)

        label, rest = int(numbering[1]), text[numbering.end() :]
        # In "1 2 3 4 ..." the first digit is a turn number only if it is the right one.
        is_digit = text[0].isdigit() and not numbering["mark"] and re.match(r"\d(?!\d)", rest)
        is_short_guess = label > 99 and label != self.position
        if is_short_guess or (is_digit and label != self.position):
            return self._read_turn(text)
        try:
            return self._read_turn(rest)._replace(label=label)
        except BadLine:
            if is_digit or (self.space.is_words and text.startswith(("turn", "move"))):
                return self._read_turn(text)
            raise

    def _read_row(self, cells: dict[str, str]) -> Written:
        guess = tidy(re.sub(r"^'|(?<=\d{3})[.,]0+$", "", cells["guess"]))
        if self.space.leading_zero and guess.isdigit() and "0" not in guess:
            guess = guess.zfill(len(guess) + 1) if len(guess) == self.space.length - 1 else guess
        turn = self._judge(guess, clue_text(cells, self.space.length))
        label = re.fullmatch(r"(\d{1,3})\.?", cells.get("turn", ""))
        return turn._replace(label=int(label[1])) if label else turn

    def _read_turn(self, text: str) -> Written:
        if re.fullmatch(r"lost(?: (?:a |the )?(?:turn|go))|turn lost", text.strip(PUNCTUATION)):
            return Written("", None)
        text = LEAD_IN.sub("", text).lstrip(BULLETS + "([")
        symbol = "[a-z]" if self.space.is_words else r"\d"
        spaced = rf"{symbol}(?:[-,;.|\s]+{symbol}){{{self.space.length - 1}}}(?!\w)"
        if self.space.is_words:
            found = re.match(rf"{spaced}|[^\W\d]+", text)
        else:
            found = re.match(rf"{spaced}|\d\d \d\d(?!\w)|\d[, ]\d{{3}}(?!\w)|\w{{3,}}", text)
            guess_last = re.fullmatch(r"(.*[a-z].*?)\W+(\d{4,5})", text)
            if guess_last and not re.search(r"\d{3}", guess_last[1]):
                return self._judge(guess_last[2], guess_last[1])
            if len(re.findall(r"\b\d{4,5}\b", text)) > 1:
                raise BadLine(_("There are two codes here. Put one turn on each line."))
            if re.match(r"[a-z ]+\W+\d{4,5}\b", text):
                found = None
        if found is None:
            raise BadLine(_("Write the guess first, then its clue."))
        return self._judge(re.sub(r"\W", "", found[0]), text[found.end() :])

    def _judge(self, guess: str, clue: str) -> Written:
        self._check_shape(guess)
        bare = clue.strip(PUNCTUATION)
        repeated = next((symbol for symbol in guess if guess.count(symbol) > 1), "")
        if repeated and LOST.fullmatch(bare):
            return Written(guess, None)
        if repeated:
            raise BadLine(
                _(
                    "This guess uses %(symbol)s twice, so it gets no clue. "
                    "Fix the guess, or write “lost turn” after it."
                )
                % {"symbol": repeated.upper()}
            )
        if not bare:
            raise BadLine(_("This guess has no clue. Add its bulls and cows."))
        length = self.space.length
        return Written(
            guess, read_clue(clue, length=length, habits=self.habits, is_last=self.is_last)
        )

    def _check_shape(self, guess: str) -> None:
        length = self.space.length
        if len(guess) == length and set(guess) <= set(self.space.alphabet):
            return
        if self.space.is_words:
            raise BadLine(_("Each guess in this game must be a word of four letters."))
        message = _("Each guess in this game must be %(length)d digits.") % {"length": length}
        if guess.isdigit() and len(guess) == length - 1 and "0" not in guess:
            message += " " + _("If a spreadsheet dropped a zero, write 0%(guess)s.") % {
                "guess": guess
            }
        raise BadLine(message)
