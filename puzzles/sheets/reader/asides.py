"""Lines that are not turns: the secret, titles, remarks and rows left empty."""

import re

from games.rules import CodeSpace, tidy
from puzzles.sheets.reader import vocabulary
from puzzles.sheets.reader.clues import is_cheer, is_clue
from puzzles.sheets.reader.entries import Margin, PossibleTurn
from puzzles.sheets.reader.guesses import LEAD_IN, NUMBERING, TURN
from puzzles.sheets.reader.patterns import BULLETS, COUNTED, any_of

CODE = any_of(vocabulary.CODE)
SECRET = re.compile(
    rf"""(?: (?: {any_of(vocabulary.OWNERS)} | \w+'s )\ )?
        (?: {any_of(vocabulary.SECRET, ["answer"])} (?:\ {CODE})?
          | {CODE} \ {any_of(vocabulary.SOUGHT)}
          | {CODE} (?= \ ?[:=] | \ is | \ was ) )
        (?:\ is|\ was)? [-:=,;|\s"]+
        (?P<code> \d(?:[ -]?\d){{2,5}} | [a-z]{{4}} ) [.!,;|\s"]*""",
    re.VERBOSE,
)
CAPTION = re.compile(rf"{any_of(vocabulary.CAPTIONS)}|#(?! ?\d)|//")
NEW_GAME = re.compile(
    rf"[\W_]*(?:{any_of(vocabulary.NEW_GAME)}|\w+ game\b|\w+'s (?:guesses|turns|sheet|game))"
)
TURN_HEADING = re.compile(rf"\W*{TURN} ?#?(?P<label>\d{{1,3}})\W*")
UNUSED_ROW = re.compile(r"\W*\d\d?\W*")
COMMENT = re.compile(r"#+ +[^\d ]|//|totals?\b")
DATE_OR_TIME = re.compile(
    r"\b(?:\d{1,2}[-/.]\d{1,2}[-/.]\d{4}|\d{4}-\d\d-\d\d|\d\d/\d\d/\d\d|\d\d?:\d\d)\b"
)
YEAR = re.compile(r"(?<=\w )(?:19|20)\d\d\b")
SOME_CODE = re.compile(rf"\d(?: ?\d){{2}}|(?:{any_of(vocabulary.DIGIT_NAMES)}\W*){{4}}")
ENDS_IN_TWO_NUMBERS = re.compile(r"(?<!\w)\d[,;|\t ]+\d\W*$")
# The start of a turn that has a slip in it, such as "5o78" or "fis - 2".
BOTCHED_DIGITS = re.compile(r"(?=\w{0,2}\d\w?\d)\w{4,5}\b|[a-z]{4}\W+(?:nothing|\d\W+\d)")
BOTCHED_WORD = re.compile(r"(?:\d+\W+)?(?:[a-z]{4}\s*$|[a-z]{3,5}\s*(?:[-:,;|=?\t\d+]|no))")
WORD_AND_COUNT = re.compile(rf"[a-z]{{4}}\b.*(?:(?<!\d)\d(?!\d)|{any_of(vocabulary.NUMBERS)})")
SIGNED = re.compile(r"\W*[+-]\d(?!\d)")


def take_secrets(entries: list[PossibleTurn], margin: Margin) -> list[PossibleTurn]:
    rest = []
    for entry in entries:
        if found := SECRET.fullmatch(entry.text.strip(BULLETS + "#")):
            margin.secrets.append((entry.line, tidy(found["code"])))
        else:
            rest.append(entry)
    return rest


def is_unused(entry: PossibleTurn, position: int) -> bool:
    """A row with only its number, or "Turn 2" on a line of its own above the second turn."""
    if heading := TURN_HEADING.fullmatch(entry.text):
        return int(heading["label"]) >= position
    return bool(UNUSED_ROW.fullmatch(entry.text)) and not SIGNED.match(entry.text)


def is_stray_clue(entry: PossibleTurn) -> bool:
    """Pictures are left out, since a row of them is as likely to be decoration."""
    return is_clue(entry.text) and not is_cheer(entry.text) and bool(re.search(r"\w", entry.text))


def looks_like_a_turn(entry: PossibleTurn, space: CodeSpace, *, among_turns: bool = False) -> bool:
    """Whether a line that cannot be read must be reported rather than taken for a title."""
    text = DATE_OR_TIME.sub("", entry.text).strip(BULLETS)
    if not text or COMMENT.match(text):
        return False
    if COUNTED.search(text) or ENDS_IN_TWO_NUMBERS.search(text) or SIGNED.match(entry.text):
        return True
    if space.is_words and _opens_like_a_turn(text):
        return True
    has_code = bool(SOME_CODE.search(YEAR.sub("", text)))
    if CAPTION.match(text):
        is_word = space.is_words and re.match(r"[a-z]{4} ?-", text)
        return bool(is_word or (has_code and text.startswith("round")))
    if entry.row:
        among_turns = entry.row.has_clue or (among_turns and bool(entry.row.guess))
    numbering = NUMBERING.match(text)
    if among_turns or has_code or (numbering and numbering["mark"] and text[numbering.end() :]):
        return True
    return bool((BOTCHED_WORD if space.is_words else BOTCHED_DIGITS).match(text))


def _opens_like_a_turn(text: str) -> bool:
    opening = NUMBERING.match(text) or LEAD_IN.match(text)
    is_caption = CAPTION.match(text) and not text.startswith("round")
    return bool(opening and not is_caption and WORD_AND_COUNT.match(text, opening.end()))
