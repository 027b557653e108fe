"""The computer's strength, speed and memory, and how long a first review takes.

Run it with `scripts/bench solver`. It uses a throwaway SQLite database. Times are judged on
processor time, which other work on the machine disturbs least; the clock is shown beside it.
"""

import os
import resource
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from statistics import fmean

import django

from games.rules import Clue, CodeSpace, Options, Variant, score
from games.solver import Level

SEED = 1
GAMES_PER_LEVEL = 1000
REVIEWS = 8
MEAN_GUESSES = {Level.EASY: (9, 12), Level.MEDIUM: (6.5, 7.5)}
REVIEW_MS = {Variant.CLASSIC: 300, Variant.FIVE_DIGITS: 1500, Variant.WORDS: 1500}

Played = list[tuple[str, Clue]]


class Stopwatch:
    """Keeps the slowest lap, in milliseconds."""

    processor = clock = 0.0

    @contextmanager
    def lap(self) -> Iterator[None]:
        processor, clock = time.process_time(), time.perf_counter()
        yield
        self.processor = max(self.processor, 1000 * (time.process_time() - processor))
        self.clock = max(self.clock, 1000 * (time.perf_counter() - clock))

    def check(self, what: str, limit: int) -> bool:
        figure = f"{self.processor:.0f} ms ({self.clock:.0f} ms on the clock)"
        return check(what, figure, f"under {limit} ms", self.processor < limit)


def check(what: str, figure: str, target: str, is_met: bool) -> bool:
    print(f"{what}: {figure}; target {target}{'' if is_met else ' MISSED'}", flush=True)
    return is_met


def peak_megabytes() -> float:
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def mean_guesses(space: CodeSpace, level: Level, watch: Stopwatch) -> float:
    """Exact, over every secret. Secrets that have had the same clues so far share a move."""
    from games.solver.players import choose_guess

    random = Random(SEED)

    def total(secrets: Sequence[str], history: Played) -> int:
        if len(secrets) <= 2:
            return 2 * len(secrets) - 1  # It tries one, then the other.
        with watch.lap():
            guess = choose_guess(space, level, history, random)
        parts = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                parts[score(secret, guess)].append(secret)
        return len(secrets) + sum(
            total(part, [*history, (guess, clue)]) for clue, part in parts.items()
        )

    return total(space.codes(), []) / len(space.codes())


def play(space: CodeSpace, level: Level, secret: str, random: Random) -> list[str]:
    from games.solver.players import choose_guess

    history: Played = []
    while not history or history[-1][0] != secret:
        guess = choose_guess(space, level, history, random)
        history.append((guess, score(secret, guess)))
    return [guess for guess, _ in history]


def five_digits() -> Iterator[bool]:
    """First of all, so that the memory figure includes loading numpy."""
    before, watch = peak_megabytes(), Stopwatch()
    for name, leading_zero in (("Five digits", False), ("Five digits with a leading zero", True)):
        mean = mean_guesses(CodeSpace(Variant.FIVE_DIGITS, leading_zero), Level.STRONG, watch)
        yield check(f"{name}, mean guesses", f"{mean:.3f}", "5.7 or less", mean <= 5.7)
    yield watch.check("Five digits, slowest move", 200)
    extra = peak_megabytes() - before
    yield check("Five digits, extra memory", f"{extra:.0f} MB", "under 100 MB", extra < 100)


def levels() -> Iterator[bool]:
    space, random = CodeSpace(), Random(SEED)
    for level, (low, high) in MEAN_GUESSES.items():
        games = (play(space, level, space.pick(random), random) for _ in range(GAMES_PER_LEVEL))
        mean = fmean(map(len, games))
        yield check(f"Classic, {level}", f"{mean:.2f}", f"{low} to {high}", low <= mean <= high)
    for variant in (Variant.CLASSIC, Variant.WORDS):
        mean = mean_guesses(CodeSpace(variant), Level.STRONG, Stopwatch())
        print(f"{variant.capitalize()}, strong: {mean:.3f}")


def reviews() -> Iterator[bool]:
    """Whole requests, each of which analyses both sides. Django must be set up first."""
    from django.core.management import call_command
    from django.test import Client
    from django.utils import timezone

    from accounts.models import User
    from games.services import moves
    from games.services.starting import Entrant, start_game

    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    players = [User.objects.create(username=name) for name in ("ann", "ben")]
    client, random = Client(headers={"host": "localhost"}), Random(SEED)
    client.force_login(players[0])
    client.get("/rules/")

    def review(variant: Variant, secret: str, sheets: list[list[str]], watch: Stopwatch) -> None:
        first, second = (Entrant([player], secret=secret) for player in players)
        options = Options(variant=variant, turn_days=None)
        game = start_game(options=options, first=first, second=second, now=timezone.now())
        for number, texts in enumerate(zip(*sheets, strict=False), start=1):
            for player, text in zip(players, texts, strict=True):
                moves.make_guess(
                    game_id=game.pk,
                    player=player,
                    text=text,
                    confirmed=text,
                    number=number,
                    now=timezone.now(),
                )
        with watch.lap():
            status = client.get(f"/game/{game.pk}/review/").status_code
        if status != 200:
            raise SystemExit(f"The review answered {status}.")

    for variant, limit in REVIEW_MS.items():
        space, usual, longest = CodeSpace(variant), Stopwatch(), Stopwatch()
        for _ in range(REVIEWS):
            secret = space.pick(random)
            review(variant, secret, [play(space, Level.EASY, secret, random) for _ in "ab"], usual)
        yield usual.check(f"Review, {variant}, slowest of {REVIEWS}", limit)
        # Neighbouring codes tell little, which keeps many codes left for many rounds.
        codes = space.codes()
        review(variant, codes[-1], [list(codes[:100]), list(codes[100:200])], longest)
        yield longest.check(f"Review, {variant}, 100 rounds", limit)


def reviews_on_a_new_site() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=folder, SITE_URL="http://localhost"
        )
        django.setup()
        yield from reviews()


def main() -> int:
    met = [*five_digits(), *levels(), *reviews_on_a_new_site()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
