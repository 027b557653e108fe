"""How long a puzzle takes to make, with its hints: the slowest of many, for every sort there is.

Run it with `scripts/bench puzzles`. It is judged on processor time. A process's first puzzle for
each kind of code also lists the codes, and counts like any other.
"""

import os
import sys
from collections.abc import Callable, Iterator

from games.rules import CodeSpace, Variant
from games.solver.puzzles import LEVELS, new_count_question, new_miscount_puzzle, new_puzzle
from tools.benchmarks.solver import Stopwatch

SEEDS = range(1000 if os.environ.get("THOROUGH") else 200)
LIMIT_MS = 200
SPACES = [
    *map(CodeSpace, Variant),
    *(CodeSpace(each, leading_zero=True) for each in Variant if CodeSpace(each).is_digits),
]
KINDS: dict[str, Callable[[CodeSpace, int, int], object]] = {
    "Crack the code": lambda space, level, seed: new_puzzle(space, level, seed).hints,
    "Wrong clue": new_miscount_puzzle,
    "Counting": lambda space, level, seed: new_count_question(space, f"{level}:{seed}"),
}


def slowest() -> Iterator[bool]:
    for kind, make in KINDS.items():
        for space in SPACES:
            watch = Stopwatch()
            for level in LEVELS:
                for seed in SEEDS:
                    with watch.lap():
                        make(space, level, seed)
            name = f"{space.variant}{' with a leading zero' * space.leading_zero}"
            yield watch.check(f"{kind}, {name}, slowest of {len(LEVELS) * len(SEEDS)}", LIMIT_MS)


def main() -> int:
    met = list(slowest())
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
