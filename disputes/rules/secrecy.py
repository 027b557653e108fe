"""Spotting a secret in a referee's words. It errs towards finding one: rewording is cheap."""

import re
import unicodedata
from itertools import accumulate, groupby

from games.rules.codes import PICTURE_NAME

_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {
    **{word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
    **dict.fromkeys(["nought", "nil", "oh", "o"], 0),
}
SCALES = {"hundred": 100, "thousand": 1000}


def spells_out(text: str, secret: str) -> bool:
    """Whether the text gives the secret, however it is spaced, cased, accented or put in words.

    >>> spells_out("It was four, 2, seventy-one.", "4271")
    True
    """
    if not secret:
        return False
    words = _words(text)
    if secret.isdigit():
        return secret in _digits(words) or any(secret in str(n) for n in _long_numbers(words))
    return any(
        secret in word or secret in accumulate(words[start : start + len(secret)])
        for start, word in enumerate(words)
    )


def names_the_pictures(text: str, secret: str) -> bool:
    """Whether the text names a secret's pictures in their order, whatever words lie between."""
    named = (found[0][0] for word in _words(text) if (found := PICTURE_NAME.match(word)))
    # "The duck, yes, the duck" is one picture.
    return bool(secret) and secret in "".join(symbol for symbol, _again in groupby(named))


def _words(text: str) -> list[str]:
    """Each run of letters and each single digit, in plain lower case."""
    plain = "".join(
        str(unicodedata.digit(character, None) or 0) if character.isdigit() else character
        for character in unicodedata.normalize("NFKD", text).casefold()
        if unicodedata.category(character) not in ("Mn", "Cf")
    )
    return re.findall(r"\d|[^\W\d_]+", plain)


def _digits(words: list[str]) -> str:
    """Every digit in the order read, whatever lies between."""
    digits = ""
    for word, following in zip(words, [*words, ""][1:], strict=True):
        if word.isdigit():
            digits += word
        elif word in NUMBERS:
            is_compound = NUMBERS[word] >= 20 and 0 < NUMBERS.get(following, 0) < 10
            digits += str(NUMBERS[word] // 10 if is_compound else NUMBERS[word])
    return digits


def _long_numbers(words: list[str]) -> list[int]:
    """The values of phrases such as "nine thousand and fifty-three"."""
    values = []
    spoken = (word for word in words if word != "and")
    for is_number, phrase in groupby(spoken, lambda word: word in NUMBERS or word in SCALES):
        if not is_number:
            continue
        thousands = rest = 0
        for word in phrase:
            if word == "thousand":
                thousands, rest = (rest or 1) * 1000, 0
            elif word == "hundred":
                rest = (rest % 100 or 1) * 100
            else:
                rest += NUMBERS[word]
        values.append(thousands + rest)
    return values
