"""Find the guess in a line or a row, and part it from what is written around it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import CodeSpace, tidy
from puzzles.sheets.reader import vocabulary
from puzzles.sheets.reader.clues import clue_in, is_clue
from puzzles.sheets.reader.entries import BadLine, PossibleTurn, TurnCells
from puzzles.sheets.reader.patterns import ANIMAL, BULLETS, LETTER, PUNCTUATION, any_of
from puzzles.sheets.sheet import ON_PAPER

TURN = any_of(vocabulary.TURN)
GUESSING = any_of(vocabulary.GUESSING)
NOT_A_NAME = re.compile(
    any_of(vocabulary.NOT_NAMES, vocabulary.TURN, vocabulary.GUESSING, vocabulary.PROMPTS)
    + "|"
    + any_of(vocabulary.OWNERS, vocabulary.CODE)
)
NUMBERING = re.compile(
    rf"""(?: {TURN}\ ? | [tgr] )? [#(\[]? \ ?         # "turn #", "t" or "("
        (?P<label>\d{{1,3}})
        (?: (?:st|nd|rd|th) (?:\ {TURN})? | (?:/|\ of\ )\d\d )? (?!\w)  # "1st go", "1 of 10"
        (?P<mark>[.):\]]?) [-.):\]\s,;|"=>]*""",
    re.VERBOSE,
)
LEAD_IN = re.compile(
    rf"""{any_of(vocabulary.PROMPTS)} [^:?>]{{0,40}} [:?>]+ \s*        # "enter a number:"
       | (?: [\w']+,?\ ){{0,2}}? (?: (?P<guesser>[\w']+),?\ )? {GUESSING}  # "then ann tried"
         (?: \ (?:is|was)\b | \ \#?\d\d?(?=:) )? [:=?>\s]*
       | (?P<speaker> {LETTER}+ (?:\ {LETTER}+|\ \d)? ): \s* (?=(?:\d\ ?){{4}}|\d{{3}})  # "ann:"
       | (?![a-z]{{4}}:) (?P<word_speaker> {LETTER}+ ): \s* (?=[a-z]{{4}}\b.*\d)
    """,
    re.VERBOSE,
)
# In "2 b 1234" the 2 counts bulls. It is not the turn's number.
COUNT_FIRST = re.compile(rf"\d (?:{ANIMAL}|[abc]\b)")
# Words after a bracket or a comment mark, with no count among them.
REMARK = re.compile(rf"(?<=\S)\s+(?:\(|#|//|<-)(?!.*(?:\d|{ANIMAL}))[^\W\d ]? ?[^\W\d].*$")
GROUPED = re.compile(r"\d,\d{3}(?![\d,])")
WITH_EXPONENT = re.compile(r"(\d)[.,](\d{3,4})e\+0?(\d)")


class Written(NamedTuple):
    """A turn in the writer's words."""

    guess: str
    clue: str
    label: int | None = None  # The turn's number, if the writer gave one.
    player: str = ""


def find_guess(entry: PossibleTurn, space: CodeSpace, position: int) -> Written:
    """`position` is the number that the turn would have."""
    if entry.row and entry.row.guess:
        return _in_row(entry.row, space)
    text = without_remark(entry.text).lstrip(BULLETS)
    numbering = NUMBERING.match(text)
    if numbering is None or (COUNT_FIRST.match(text) and not space.is_words):
        return _in_line(text, space)

    label, rest = int(numbering["label"]), text[numbering.end() :]
    # The number may belong to the guess, as in "1 2 3 4" and "567", or to its clue, as in the
    # word game's "turn 2 bulls". Unless it is the number expected, try the line whole.
    is_spaced_digit = text[0].isdigit() and not numbering["mark"] and re.match(r"\d(?!\d)", rest)
    # Nor is "1,234" or an unexpected "5 678" a turn's number and three digits.
    is_grouped = GROUPED.match(text) or (label != position and re.match(r"\d[, ]\d{3}\b", text))
    if is_grouped or (label != position and (is_spaced_digit or label > 99)):
        return _in_line(text, space)
    if is_spaced_digit or (space.is_words and re.match(r"[a-z]{4}\b", text)):
        with suppress(BadLine):
            numbered = _in_line(rest, space)
            if is_clue(numbered.clue) and not _ends_in_a_count(numbered, space):
                return numbered._replace(label=label)
        with suppress(BadLine):
            return _in_line(text, space)
    return _in_line(rest, space)._replace(label=label)


def _ends_in_a_count(numbered: Written, space: CodeSpace) -> bool:
    """In "1 2 3 4 1 0" the 0 is not the whole clue: the 1 before it counts bulls."""
    last = numbered.guess[-1:]
    return numbered.clue.strip(PUNCTUATION) == "0" and last.isdigit() and int(last) <= space.length


def ways_to_read(entry: PossibleTurn) -> Iterator[Written]:
    """The line as a turn of each variant that it suits, for steps that do not yet know which."""
    for variant in ON_PAPER:
        with suppress(BadLine):
            yield find_guess(entry, CodeSpace(variant), position=0)


def without_remark(text: str) -> str:
    return REMARK.sub("", text)


def _in_row(row: TurnCells, space: CodeSpace) -> Written:
    guess = code_in(row.guess)
    if space.leading_zero and _lacks_a_zero(guess, space):
        guess = f"0{guess}"
    _check_shape(guess, space)
    label = re.fullmatch(r"(\d{1,3})\.?", row.turn)
    return Written(guess, clue_in(row, space.length), int(label[1]) if label else None, row.game)


def code_in(cell: str) -> str:
    """Undo what a spreadsheet does to a number, such as '1234, 1234.0 and 1.234e+03."""
    if (number := WITH_EXPONENT.fullmatch(cell)) and len(number[2]) == int(number[3]):
        return number[1] + number[2]  # With fewer digits it may have been rounded.
    return tidy(re.sub(r"^'|(?<=\d{3})[.,]0+$", "", cell))


def _in_line(text: str, space: CodeSpace) -> Written:
    if text.strip(PUNCTUATION) in vocabulary.LOST_TURN:
        return Written("", "")
    player = ""
    if lead_in := LEAD_IN.match(text):
        name = next(filter(None, lead_in.groups()), "")
        player = "" if NOT_A_NAME.search(name) else name
        text = text[lead_in.end() :]
    guess, clue = _split(text.lstrip(BULLETS + "(["), space)
    _check_shape(guess, space)
    return Written(guess, clue, player=player)


def _split(text: str, space: CodeSpace) -> tuple[str, str]:
    symbol = "[a-z]" if space.is_words else r"\d"
    spaced = rf"{symbol}(?:[-,;.|\s]+{symbol}){{{space.length - 1}}}(?!\w)"
    code = r"\d{3}" if space.length == 3 else r"\d{4,5}"
    if space.is_words:
        found = re.match(rf"{spaced}|[^\W\d]+", text)
    elif len(re.findall(rf"\b{code}\b", text)) > 1:
        raise BadLine(
            _(
                "There are two codes here. Put one turn on each line, "
                "and the secret on a line of its own."
            )
        )
    elif (last := re.search(rf"\b{code}$", text)) and _names_its_counts(text[: last.start()]):
        return last[0], text[: last.start()]
    elif re.match(rf"[a-z ]+\W+{code}\b", text):
        found = None
    else:
        found = re.match(rf"{spaced}|\d\d \d\d(?!\w)|\d[, ]\d{{3}}(?!\w)|\w{{3,}}", text)
    if found is None:
        raise BadLine(_("Write the guess first, then its clue."))
    return re.sub(r"\W", "", found[0]), text[found.end() :]


def _names_its_counts(clue: str) -> bool:
    """Bare numbers before a guess could as well be the turn's number."""
    return bool(re.search(LETTER, clue)) and is_clue(clue)


def _check_shape(guess: str, space: CodeSpace) -> None:
    if len(guess) == space.length and set(guess) <= set(space.alphabet):
        return
    if space.is_words:
        raise BadLine(_("Each guess in this game must be a word of four letters."))
    message = _("Each guess in this game must be %(length)d digits.") % {"length": space.length}
    if _lacks_a_zero(guess, space):
        message += " " + _("If a spreadsheet dropped a zero, write 0%(guess)s.") % {"guess": guess}
    raise BadLine(message)


def _lacks_a_zero(guess: str, space: CodeSpace) -> bool:
    return guess.isdigit() and "0" not in guess and len(guess) == space.length - 1
