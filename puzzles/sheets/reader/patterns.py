"""Pieces of regular expressions that several steps share."""

import re
from collections.abc import Iterable

from puzzles.sheets.reader import vocabulary

LETTER = r"[^\W\d_]"
PUNCTUATION = " \t-,;:.=>→⇒/|!()[]*_\"'"
BULLETS = " \t-*•·>|,;\"'"


def any_of(*lists: Iterable[str]) -> str:
    """A pattern for any one of the phrases, the longest first and never inside another word."""
    phrases = sorted({phrase for each in lists for phrase in each}, key=len, reverse=True)
    words = "|".join(re.escape(phrase) for phrase in phrases if phrase[0].isalpha())
    signs = [re.escape(phrase) for phrase in phrases if not phrase[0].isalpha()]
    return "(?:" + "|".join([rf"(?<!{LETTER})(?:{words})(?!{LETTER})", *signs]) + ")"


ANIMAL = any_of(vocabulary.BULL, vocabulary.BULLS, vocabulary.COW, vocabulary.COWS)
PICTURE = "[" + "".join(vocabulary.BULL_PICTURES + vocabulary.COW_PICTURES) + "]"
# A count beside what it counts: "1 bull", "two cows", "bulls: 1" or "1b 2c".
COUNTED = re.compile(
    rf"""(?: \d | {any_of(vocabulary.NUMBERS)} ) \ ? (?: {ANIMAL} | {PICTURE} )
       | {ANIMAL} [:=]\ ? \d(?!\d)
       | \d\ ?[abc] \W* \d\ ?[abc]\b""",
    re.VERBOSE,
)
