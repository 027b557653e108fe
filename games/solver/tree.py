"""Perfect play in the classic game, read from the strategy trees that ship with the site."""

import json
import string
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import permutations
from random import Random

from games.rules import Clue, CodeSpace, Variant
from games.solver.history import History

# A guess, and where each clue short of a crack leads.
Node = tuple[str, Mapping[str, "Node"]]
# For each place as played, the place in the tree; and for each digit in the tree, the one played.
Order = tuple[int, ...]
Labels = dict[str, str]


def file_name(leading_zero: bool) -> str:
    return "classic-leading-zero.json" if leading_zero else "classic.json"


def branch_name(clue: Clue) -> str:
    return f"{clue.bulls}{clue.cows}"


def perfect_guess(space: CodeSpace, history: History, random: Random | None = None) -> str | None:
    """The tree's next guess, or None if the history has left the tree.

    Relabelling digits or reordering places gives an equally good tree, so any such image of a
    path counts as on it. `random` labels the digits not yet played, which varies the games.
    """
    for guess, order, labels in _paths(space, history):
        unlabelled = [digit for digit in string.digits if digit not in labels]
        spare = [digit for digit in string.digits if digit not in labels.values()]
        if random:
            random.shuffle(spare)
        labels.update(zip(unlabelled, spare, strict=True))
        return "".join(labels[guess[place]] for place in order)
    return None


def is_perfect_guess(space: CodeSpace, history: History, played: str) -> bool:
    """Whether playing this next would keep the history on the tree."""
    return any(_match(played, *path) for path in _paths(space, history))


def _paths(space: CodeSpace, history: History) -> Iterator[tuple[str, Order, Labels]]:
    """Each way to read the history as a path of the tree, with the guess at its end."""
    if space.variant != Variant.CLASSIC:
        return
    for order in permutations(range(space.length)):
        if order[0] != 0 and not space.leading_zero:
            return
        labels = {} if space.leading_zero else {"0": "0"}
        guess, branches = _root(space.leading_zero)
        for played, clue in history:
            if not _match(played, guess, order, labels) or branch_name(clue) not in branches:
                break
            guess, branches = branches[branch_name(clue)]
        else:
            yield guess, order, labels


def _match(played: str, guess: str, order: Order, labels: Labels) -> bool:
    """Whether `played` can stand for the tree's guess, noting in `labels` which digit is which."""
    for place, digit in zip(order, played, strict=True):
        if labels.setdefault(guess[place], digit) != digit:
            return False
    return len(set(labels.values())) == len(labels)


@cache
def _root(leading_zero: bool) -> Node:
    text = (files("games.solver") / "trees" / file_name(leading_zero)).read_text("ascii")
    guess, branches = json.loads(text)
    return guess, branches
