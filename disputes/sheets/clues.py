"""The many ways to write a clue. Each is boiled down to digits, B and C, then matched."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from disputes.sheets.sheet import BadLine
from games.rules import Clue

BULL_WORDS = "bulls?|taureaux?|toros?|bullen?|stiere?"
COW_WORDS = "cows?|vaches?|vacas?|kuh|kühe"
LABEL = f"(?:{BULL_WORDS}|{COW_WORDS})"
MEANINGS = {
    f"{BULL_WORDS}|[🐂🐃🎯🟩🟢⚫●]": "B",
    f"{COW_WORDS}|[🐄🐮🟨🟡⚪○]": "C",
    "zero|no|none|nil|nought|o": "0",
    "one|an": "1",
    "two": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "and|but|with|only|just|got|gets|gives|gave|is|was|has|result|clue|score|et|y|und|x|\xd7": "",
    r"[-,;:.=>→⇒/|&+()\[\]!*_\"'⬛⬜✓✔✅]": "",
}
NOTHING = re.compile(
    r"nothing( at all| right)?|none|nil|zero|0|nope|miss|no (match(es)?|hits?)|rien|nada|nichts"
    r"|(no|neither) bulls? n?or cows?|❌|[⬛⬜]{4,5}"
)
CRACK = (
    r"(?:(?:i |you )?(?:win|won)|winner|correct|cracked(?: it)?|solved|got it|all bulls|bull'?seye"
    r"|[🎉🏆])"
)
PUNCTUATION = " \t-,;:.=>→⇒/|!()[]*_\"'"
A_NOTATION = re.compile(r"(?<!\d)\d ?a(?![a-z]| (bull|cow))|(?<![a-z])a ?[:=]? ?\d(?!\d)")
C_NOTATION = re.compile(r"(?<!\d)\d ?c(?![a-z])|(?<![a-z])c ?[:=]? ?\d(?!\d)")


@dataclass(frozen=True)
class Habits:
    """What the rest of the sheet tells us about a clue that could be read two ways."""

    cows_first: bool = False
    uses_a: bool = False  # In "1A2B" the B counts cows.
    uses_c: bool = False


def read_clue(text: str, *, length: int, habits: Habits, is_last: bool) -> Clue:
    bare = text.strip(PUNCTUATION)
    if NOTHING.fullmatch(bare):
        return Clue(0, 0)
    if re.fullmatch("bulls?", bare) and not is_last:
        raise BadLine(
            _("“Bull” alone means a win, but the game goes on. Write how many bulls it got.")
        )
    if re.fullmatch(rf"bulls?|(?:{CRACK}[ !,]*)+", bare):
        return Clue(length, 0)

    counted, cheers = re.subn(rf"(?<![a-z]){CRACK}(?![a-z])", " ", text)
    clue = _match(_boil_down(counted, habits), habits)
    if clue is None or (cheers and clue.bulls != length):
        raise BadLine(_("The clue is not clear. Write it like this: 1 bull, 2 cows."))
    return clue


def read_count(cell: str) -> int | None:
    """One number from a column of bulls or of cows."""
    if number := re.fullmatch(rf"(\d)(?:[.,]0+)? ?(?:{LABEL}|[abc])?", cell):
        return int(number[1])
    if is_tally(cell):
        return len(cell.replace(" ", ""))
    meaning = "0" if cell == "-" else _meaning(cell)
    return int(meaning) if meaning.isdigit() and len(meaning) == 1 else None


def is_tally(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:[|/i✓✔🐂🐃🐄🐮] ?){1,5}|x{2,5}", cell))


def _boil_down(text: str, habits: Habits) -> str:
    if not re.search(r"\d", text):
        text = re.sub(
            rf"\b({LABEL}|[bc])[:= ]+([|/i]{{1,5}})(?![a-z])",
            lambda tally: f"{tally[1]} {len(tally[2])} ",
            text,
        )
    if re.search(r"\+\d", text) and re.search(r"-\d", text):
        text = re.sub(r"-(\d)", r" \1c ", re.sub(r"\+(\d)", r" \1b ", text))
    text = re.sub(rf"(?<![\da-z])a (?={LABEL})", "1 ", text)
    if re.search(r"\b(bulls|cows)\b", text) and not re.search(r"\d", _translate(text, {})):
        return "?"  # A plural with no number is not a tally of one.

    letters = {"b": "B", "c": "C"}
    if A_NOTATION.search(text) or (habits.uses_a and not habits.uses_c):
        letters = {"a": "B", "b": "C", "c": "C"}
    elif habits.uses_a and not C_NOTATION.search(text):
        letters = {}  # The sheet uses both notations, so a lone B could be either.
    return _translate(text, letters)


def _translate(text: str, letters: dict[str, str]) -> str:
    return "".join(
        "".join(letters[letter] for letter in token)
        if set(token) <= letters.keys()
        else _meaning(token)
        for token in re.findall(r"\d+|[^\W\d_]+|\S", text)
    )


def _meaning(token: str) -> str:
    if re.fullmatch(r"[0-9]", token):
        return token
    return next((value for words, value in MEANINGS.items() if re.fullmatch(words, token)), "?")


def _match(short: str, habits: Habits) -> Clue | None:
    if re.fullmatch(r"\d\d", short):
        short = ("{}C{}B" if habits.cows_first else "{}B{}C").format(*short)
    if re.fullmatch(r"[BC]{1,5}", short):
        return Clue(short.count("B"), short.count("C"))
    if re.fullmatch(r"([BC]\d){1,2}", short):
        short = short[::-1]
    if not re.fullmatch(r"\dB(\dC)?|\dC(\dB)?", short):
        return None
    counts = dict(zip(short[1::2], map(int, short[::2]), strict=True))
    return Clue(counts.get("B", 0), counts.get("C", 0))
