"""Perfect play in the classic game, read from the strategy trees that ship with the site."""

import json
import string
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from itertools import permutations
from random import Random

from games.rules import Clue, CodeSpace, Variant
from games.solver.history import History

# A guess, and where each clue short of a crack leads.
Node = tuple[str, Mapping[str, "Node"]]


def file_name(leading_zero: bool) -> str:
    return "classic-leading-zero.json" if leading_zero else "classic.json"


def branch_name(clue: Clue) -> str:
    return f"{clue.bulls}{clue.cows}"


def perfect_guess(space: CodeSpace, history: History, random: Random | None = None) -> str | None:
    """The tree's next guess, or None if the history has left the tree.

    Relabelling digits or reordering places gives an equally good tree, so any such image of a
    path counts as on it. `random` labels the digits not yet played, which varies the games.
    """
    if space.variant != Variant.CLASSIC:
        return None
    for order in permutations(range(space.length)):
        if order[0] != 0 and not space.leading_zero:
            break
        labels = {} if space.leading_zero else {"0": "0"}
        guess = _follow(_root(space.leading_zero), history, order, labels)
        if guess is not None:
            unlabelled = [digit for digit in string.digits if digit not in labels]
            spare = [digit for digit in string.digits if digit not in labels.values()]
            if random:
                random.shuffle(spare)
            labels.update(zip(unlabelled, spare, strict=True))
            return "".join(labels[guess[place]] for place in order)
    return None


def _follow(
    node: Node, history: History, order: tuple[int, ...], labels: dict[str, str]
) -> str | None:
    """Walk the history down the tree, noting in `labels` which digit stood for which."""
    for played, clue in history:
        guess, branches = node
        for place, digit in zip(order, played, strict=True):
            if labels.setdefault(guess[place], digit) != digit:
                return None
        if len(set(labels.values())) < len(labels) or branch_name(clue) not in branches:
            return None
        node = branches[branch_name(clue)]
    return node[0]


@cache
def _root(leading_zero: bool) -> Node:
    text = (files("games.solver") / "trees" / file_name(leading_zero)).read_text("ascii")
    guess, branches = json.loads(text)
    return guess, branches
