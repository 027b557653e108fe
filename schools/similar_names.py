"""Finding the names that may be one child's, without comparing every name with every other."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

Owner = TypeVar("Owner")

MOST_WORDS = 6


def words_of(name: str) -> list[str]:
    """In alphabetical order, with no capitals, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return sorted(re.findall(r"\w+", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", plain)))


class NameIndex(Generic[Owner]):
    def __init__(self, named: Iterable[tuple[str, Owner]]) -> None:
        self._whole: dict[str, list[Owner]] = defaultdict(list)
        self._shortened: dict[str, list[Owner]] = defaultdict(list)
        self._parts: dict[str, list[Owner]] = defaultdict(list)
        for name, owner in named:
            words = words_of(name)
            self._whole[" ".join(words) or name].append(owner)
            for shorter in _shorter_forms(words):
                self._shortened[shorter].append(owner)
            for part in _parts(words):
                self._parts[part].append(owner)

    def close_to(self, name: str) -> Iterator[Owner]:
        """The same words in any order, or with one of them left out or cut to its initial."""
        words = words_of(name)
        yield from self._whole.get(" ".join(words) or name, [])
        yield from self._shortened.get(" ".join(words), [])
        for shorter in _shorter_forms(words):
            yield from self._whole.get(shorter, [])

    def sharing_a_word_with(self, name: str) -> Iterator[Owner]:
        """A new surname, a nickname, or one word misspelt. The rarest word comes first."""
        for owners in sorted(
            (self._parts.get(part, []) for part in _parts(words_of(name))), key=len
        ):
            yield from owners


def _shorter_forms(words: list[str]) -> Iterator[str]:
    if not 1 < len(words) <= MOST_WORDS:
        return
    for place, word in enumerate(words):
        others = words[:place] + words[place + 1 :]
        yield " ".join(others)
        if len(word) > 1 and word.isalpha():
            yield " ".join(sorted([*others, word[0]]))


def _parts(words: list[str]) -> list[str]:
    parts = [word for word in words[:MOST_WORDS] if len(word) > 1]
    # A lone name has no other word to know it by: Jon may be John.
    return [*parts, words[0][:2]] if len(words) == 1 else parts
