"""Finding a move in a line of mail. When in doubt there is none, since that costs nothing."""

import re
import unicodedata

from games.rules.codes import PICTURE_NAME, CodeSpace, Variant
from games.rules.scoring import Clue

# Round a move: the end of a sentence, quotation marks, and the stars that stand for bold type.
TRIMMINGS = " \t.!?*_\"'“”‘’«»„"  # noqa: RUF001
INTRODUCTION = re.compile(r"(?:my guess is|i guess|(?:my )?guess)(?:\s*:\s*|\s+)")
PICK = re.compile(r"(?:please,? )?pick(?: one)?(?: for me)?(?:,? please)?")
# In a game of words these are guesses, but they are also what people say to an email.
SMALL_TALK = {"done", "help", "okay", "oops", "pick", "stop", "sure", "yeah"}
# Three digits are also a time (9.30), a date (1/12), a room (2-14) or a short code (*123).
PLAIN_DIGITS = re.compile(r"\d+|\d(?:[ ,-]+\d)+")
DIALLED = re.compile(r"\s*\*\d+\s*")
# Initials will not do, or "bad" and "Deb" would be guesses.
NAMED_PICTURES = re.compile(rf"(?:(?:{PICTURE_NAME.pattern})[ ,/-]*(?:and )?)+")

NUMBERS = {"no": 0, "zero": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
NUMBER = rf"\d|(?:{'|'.join(NUMBERS)})\b"
NAME = r"b(?:ulls?)?|c(?:ows?)?"
AND = r"[ ,;/&+-]*(?:and )?"
BARE_COUNT = re.compile(r"(\d)[ ,/-]+(\d)")
NAMED_COUNTS = [
    re.compile(rf"(?P<n1>{NUMBER}) ?(?P<x1>{NAME})(?:{AND}(?P<n2>{NUMBER}) ?(?P<x2>{NAME}))?"),
    re.compile(rf"(?P<x1>{NAME})[ :=]*(?P<n1>\d)(?:{AND}(?P<x2>{NAME})[ :=]*(?P<n2>\d))?"),
]


def guess_in(line: str, space: CodeSpace) -> str | None:
    """What was meant as a guess, though it may yet break the rules for one."""
    text = _plain(line)
    if introduction := INTRODUCTION.match(text):
        text = text[introduction.end() :].strip(TRIMMINGS)
    symbols = space.symbols_in(text)
    if not symbols or not set(symbols) <= set(space.alphabet):
        return None
    if space.is_words:
        # Run together, "a bit" or "oh, no" would pass for four letters.
        is_one_word = len(re.findall(r"[a-z]+", text)) in (1, len(symbols))
        return symbols if is_one_word and len(symbols) == space.length else None
    if space.is_pictures:
        return symbols if NAMED_PICTURES.fullmatch(text) else None
    if space.variant == Variant.THREE_DIGITS:
        return symbols if PLAIN_DIGITS.fullmatch(text) and not DIALLED.fullmatch(line) else None
    return symbols


def count_in(line: str) -> Clue | None:
    """Such as "1 2", bulls first, "1 bull 2 cows", "two cows" or "1b2c"."""
    text = _plain(line)
    if bare := BARE_COUNT.fullmatch(text):
        return Clue(int(bare[1]), int(bare[2]))
    for pattern in NAMED_COUNTS:
        if found := pattern.fullmatch(text):
            named = [(found[f"x{n}"][0], found[f"n{n}"]) for n in (1, 2) if found[f"x{n}"]]
            counts = {name: int(NUMBERS.get(number, number)) for name, number in named}
            if len(counts) == len(named):
                return Clue(counts.get("b", 0), counts.get("c", 0))
    return None


def asks_to_pick(line: str) -> bool:
    return bool(PICK.fullmatch(_plain(line)))


def _plain(line: str) -> str:
    text = unicodedata.normalize("NFKC", line).lower()
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return " ".join(visible.split()).strip(TRIMMINGS)
