"""Write the perfect player's strategy trees: `python -m tools.build_trees`."""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from games.rules import CodeSpace
from games.solver.tree import Node, branch_name, file_name
from tools import tree_search as search

SHIPPED = Path(__file__).resolve().parent.parent / "games" / "solver" / "trees"


def best_tree(problem: search.SearchSpace, width: int, bound: int) -> tuple[int, Node | None]:
    """The cheapest tree under `bound` among the `width` most telling guesses for each set."""
    memo = search.new_memo()

    def grow(codes: search.Indices, played: search.Indices) -> Node:
        _, guess = search.solve(problem, memo, codes, played, width, bound)
        clues = problem.clues[guess][codes]
        return "".join(map(str, problem.digits[guess])), {
            branch_name(clue): grow(codes[clues == index], np.append(played, guess))
            for index, clue in enumerate(search.CLUES[: search.CRACK])
            if index in clues
        }

    everything, nothing = np.arange(len(problem.digits)), np.arange(0)
    total, _ = search.solve(problem, memo, everything, nothing, width, bound)
    return total, grow(everything, nothing) if total < bound else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=SHIPPED, help="the folder to write to")
    parser.add_argument(
        "--widths",
        type=int,
        nargs="+",
        default=[10, 400],
        help="guesses tried for each set, pass by pass (5040 is exhaustive)",
    )
    options = parser.parse_args()
    options.into.mkdir(parents=True, exist_ok=True)
    for leading_zero in (False, True):
        problem = search.describe(CodeSpace(leading_zero=leading_zero))
        path = options.into / file_name(leading_zero)
        total = search.TOO_MANY
        # Each pass's total prunes the next.
        for width in options.widths:
            started = time.process_time()
            total, tree = best_tree(problem, width, total)
            if tree:
                path.write_text(json.dumps(tree, separators=(",", ":")) + "\n", "ascii")
            spent = time.process_time() - started
            print(f"{path.name}, width {width}: {total} guesses in all, {spent:.0f} s of CPU")


if __name__ == "__main__":
    main()
