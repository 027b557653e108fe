"""The second kind of puzzle: one of these clues is wrong.

At level 1 the code is shown, so it is a matter of counting. Above that it is hidden, as in a real
game. Two groups of clues then each contradict themselves, and only the wrong clue is in both, so
no other can be blamed. At level 2 both groups are pairs. At level 3 pairs are not enough.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from games.rules import Clue, CodeSpace, score
from games.solver.puzzles.arrangements import Arrangements
from games.solver.puzzles.drawing import Draw, check_level, draws
from games.solver.puzzles.grid import Layout
from games.solver.puzzles.hints import Hint, as_hints
from games.solver.puzzles.reasoning import looks_at, refutation
from games.solver.puzzles.steps import Step

CLUES = {1: 5, 2: 4, 3: 5}
LONGEST_PROOF = 3
_GUESSES = 20  # To try on one secret.

Turn = tuple[str, Clue]


@dataclass(frozen=True)
class Clash:
    """Clues that cannot all be right, and the steps that show it."""

    clues: tuple[int, ...]
    proof: tuple[Hint, ...]


@dataclass(frozen=True)
class MiscountPuzzle:
    space: CodeSpace
    clues: tuple[Turn, ...]
    wrong: int  # The clue's number, from 1.
    secret: str  # Every other clue is right for it. If it is hidden, other codes may fit too.
    clashes: tuple[Clash, ...] = ()

    @classmethod
    def from_clues(
        cls,
        space: CodeSpace,
        clues: tuple[Turn, ...],
        wrong: int,
        secret: str,
        clashes: Iterable[Sequence[int]],
    ) -> "MiscountPuzzle":
        """A stored one. Each clash is its clues' numbers, and its proof follows from them."""
        layout = Layout(space)
        proofs = {tuple(each): _proof(layout, {n: clues[n - 1] for n in each}) for each in clashes}
        proven = (Clash(key, as_hints(layout, layout.blank, proofs[key])) for key in proofs)
        return cls(space, clues, wrong, secret, tuple(proven))

    @property
    def shows_secret(self) -> bool:
        return not self.clashes


def new_miscount_puzzle(space: CodeSpace, level: int, seed: int | str) -> MiscountPuzzle:
    check_level(level)
    return next(
        puzzle for draw in draws(space, "miscount", level, seed) if (puzzle := _search(draw, level))
    )


def _search(draw: Draw, level: int) -> MiscountPuzzle | None:
    guess = draw.guess()
    # The clue that a nearby code would give is a slip that a person might make.
    slip = score(draw.guess_like(draw.secret), guess)
    if guess == draw.secret or slip == draw.clue_for(guess) or slip.bulls == draw.space.length:
        return None
    wrong = guess, slip
    others = [draw.guess() for _ in range(_GUESSES)]
    if level > 1:
        others[::2] = [draw.guess_like(draw.guess_like(guess)) for _ in others[::2]]
    right = [(each, draw.clue_for(each)) for each in dict.fromkeys(others)]
    right = [turn for turn in right if turn[0] not in (guess, draw.secret)]
    if level == 1:
        return _shuffled(draw, wrong, [], right[: CLUES[level] - 1], level)

    every_code = Arrangements(draw.space, draw.symbols)
    fits_wrong = every_code.fitting(*wrong)
    fits_with_wrong = {turn: every_code.fitting(*turn) & fits_wrong for turn in right}
    harmless = [turn for turn in right if fits_with_wrong[turn]]
    if level == 2:
        groups = [[turn] for turn in right if turn not in harmless]
    else:
        pairs = combinations(harmless, 2)
        groups = [[a, b] for a, b in pairs if not fits_with_wrong[a] & fits_with_wrong[b]]
    witnesses = list(_two_witnesses(draw.space, wrong, groups))
    if len(witnesses) < 2:
        return None
    return _shuffled(draw, wrong, witnesses, harmless[:1] if level == 2 else [], level)


def _two_witnesses(space: CodeSpace, wrong: Turn, groups: list[list[Turn]]) -> Iterator[list[Turn]]:
    """Groups with no clue in common, each of which can be shown to clash with the wrong one."""
    layout = Layout(space)
    first: list[Turn] = []
    for group in groups:
        if not any(turn in first for turn in group) and _proof(
            layout, dict(enumerate([wrong, *group]))
        ):
            yield group
            if first:
                return
            first = group


def _shuffled(
    draw: Draw, wrong: Turn, witnesses: list[list[Turn]], bystanders: list[Turn], level: int
) -> MiscountPuzzle | None:
    clues = [wrong, *bystanders, *(turn for group in witnesses for turn in group)]
    if len(clues) != CLUES[level]:
        return None
    draw.random.shuffle(clues)
    layout, clashes = Layout(draw.space), []
    for group in witnesses:
        numbered = {n: turn for n, turn in enumerate(clues, start=1) if turn in (wrong, *group)}
        if not (proof := _proof(layout, numbered)):  # In another order it may be longer.
            return None
        clashes.append(Clash(tuple(numbered), as_hints(layout, layout.blank, proof)))
    clashes.sort(key=lambda clash: clash.clues)
    number = clues.index(wrong) + 1
    return MiscountPuzzle(draw.space, tuple(clues), number, draw.secret, tuple(clashes))


def _proof(layout: Layout, clues: dict[int, Turn]) -> list[Step]:
    rows = [layout.row(number, *turn) for number, turn in clues.items()]
    proof = refutation(layout, layout.blank, looks_at(layout, rows, level=2))
    return proof if len(proof) <= LONGEST_PROOF else []
