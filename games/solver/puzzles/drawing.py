"""Drawing a secret, and guesses that have something to say about it."""

from collections.abc import Iterator, Sequence
from random import Random

from games.rules import Clue, CodeSpace, score

LEVELS = (1, 2, 3)
_SECRETS = 300  # To try before giving up. The rarest puzzles take ten on average.
_LETTERS = 12  # In all of a puzzle's words. With more, its clues would seldom overlap.
_WORDS_TO_TAKE_THEM_FROM = 60


class NoPuzzle(ValueError):
    def __init__(self) -> None:
        super().__init__("Too few words are allowed to make a puzzle from.")


def check_level(level: int) -> None:
    if type(level) is not int or level not in LEVELS:
        raise ValueError(f"A puzzle's level is 1, 2 or 3, not {level!r}.")


class Draw:
    """One secret, with the symbols and the everyday guesses that its puzzle may use."""

    def __init__(self, space: CodeSpace, codes: Sequence[str], random: Random) -> None:
        self.space, self.random = space, random
        self.secret = random.choice(codes)
        self.symbols = space.alphabet
        if space.is_words:
            letters = self._letters_near(codes)
            self.symbols = "".join(sorted(letters))
            codes = [word for word in codes if letters.issuperset(word)]
        self._codes = codes

    def clue_for(self, guess: str) -> Clue:
        return score(self.secret, guess)

    def guess(self) -> str:
        """The more telling of two. The best of more would make every puzzle alike."""
        return max(self.random.choices(self._codes, k=2), key=self._how_telling)

    def guess_like(self, code: str) -> str:
        """With one symbol changed or two swapped, if that is a code."""
        old, new = self.random.choice(code), self.random.choice(self.symbols)
        changed = code.translate(str.maketrans(old + new, new + old))
        if self.space.is_words:
            return changed if changed in self._codes else self.guess()
        return changed if self.space.leading_zero or changed[0] != "0" else self.guess()

    def _how_telling(self, guess: str) -> int:
        """Roughly. No bulls and no cows rules out a whole guess, which is a good way in."""
        bulls, cows = self.clue_for(guess)
        return 2 * bulls + cows or 4

    def _letters_near(self, words: Sequence[str]) -> set[str]:
        letters = set(self.secret)
        some = self.random.choices(words, k=_WORDS_TO_TAKE_THEM_FROM)
        for word in sorted(some, key=lambda word: -sum(self.clue_for(word))):
            if len(more := letters.union(word)) <= _LETTERS:
                letters = more
        return letters


def draws(space: CodeSpace, *seed: object) -> Iterator[Draw]:
    """Secrets to try in turn. Raises `NoPuzzle` when they run out, which bounds the work."""
    # Seeded by text, which unlike `hash` is the same in every process.
    random = Random(":".join(map(str, (space.variant, *seed))))
    if codes := space.everyday_codes():
        for _ in range(_SECRETS):
            yield Draw(space, codes, random)
    raise NoPuzzle
