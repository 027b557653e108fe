"""Drawing a secret, and guesses that have something to say about it."""

from collections.abc import Iterator
from random import Random

from games.rules import CodeSpace

LEVELS = (1, 2, 3)
ATTEMPTS = 100  # Each with a new secret. Nearly every puzzle takes one or two.
_THEME_WORDS = 40


class NoPuzzle(ValueError):
    """So many words are blocked that no puzzle can be made from the rest."""

    def __init__(self) -> None:
        super().__init__("Too few words are allowed to make a puzzle from.")


def dice(*seed: object) -> Random:
    """Seeded by text, which unlike `hash` is the same in every process."""
    return Random(":".join(map(str, seed)))


def check_level(level: int) -> None:
    if type(level) is not int or level not in LEVELS:
        raise ValueError(f"A puzzle's level is 1, 2 or 3, not {level!r}.")


def draw_secret(space: CodeSpace, random: Random) -> str:
    if not space.everyday_codes():
        raise NoPuzzle
    return space.pick(random)


def guesses_at(space: CodeSpace, secret: str, random: Random) -> Iterator[str]:
    """Everyday codes without end. The secret may be among them."""
    pool = _words_near(space, secret, random) if space.is_words else space.codes()
    while True:
        yield random.choice(pool)


def _words_near(space: CodeSpace, secret: str, random: Random) -> tuple[str, ...]:
    """Words made of few letters, the secret's among them: any others would seldom overlap."""
    words = space.everyday_codes()
    letters = set(secret)
    for letter in secret:
        holders = [word for word in words if letter in word and word != secret] or [secret]
        some = random.choices(holders, k=4)
        letters.update(min(some, key=lambda word: len(set(word) - letters)))
    shuffled = random.sample(words, len(words))
    shuffled.sort(key=lambda word: -len(letters.intersection(word)))
    return tuple(shuffled[:_THEME_WORDS])
