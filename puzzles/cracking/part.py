"""A puzzle on any page, whoever keeps its state.

    form = PuzzleForm(puzzle, request.POST or None)
    ...  # Record `form.hint_asked`, or `form.answer_given` and `puzzle.broken_by` it.
    context = {"part": PuzzlePart(form, hints_taken=taken, answer=latest)}

The page includes puzzles/parts/assets.html in its head and puzzles/parts/puzzle.html in its body.
Answer a post with the page itself, or the pad's marks are lost: a repeated post changes nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from games.rules import CodeSpace
from games.solver.puzzles import BrokenClue, Hint, Puzzle
from puzzles.clue_lines import ClueLine, clue_lines, symbols_to_think_about
from puzzles.cracking.forms import PuzzleForm
from puzzles.wording.feedback import describe_code, explain_break
from puzzles.wording.hints import Explanation, explain


@dataclass(frozen=True)
class PuzzlePart:
    form: PuzzleForm
    hints_taken: int = 0
    answer: str = ""  # The latest code given, right or wrong.
    method: str = "post"
    hidden: Mapping[str, object] = field(default_factory=dict)  # Sent back with the form.

    @property
    def puzzle(self) -> Puzzle:
        return self.form.puzzle

    @property
    def space(self) -> CodeSpace:
        return self.puzzle.space

    @property
    def instruction(self) -> str:
        return f"{describe_code(self.space)} {_('Just one code fits all these clues.')}"

    @cached_property
    def broken(self) -> BrokenClue | None:
        return self.puzzle.broken_by(self.answer) if self.answer else None

    @property
    def is_solved(self) -> bool:
        return bool(self.answer) and not self.broken

    @property
    def why_wrong(self) -> str:
        return explain_break(self.broken) if self.broken else ""

    @property
    def lines(self) -> list[ClueLine]:
        if self.broken:
            return clue_lines(self.puzzle.clues, at_fault=self.broken.number)
        in_use = self._taken[-1].clues if self._taken and not self.is_solved else ()
        return clue_lines(self.puzzle.clues, in_use=in_use)

    @property
    def hints(self) -> list[Explanation]:
        return [explain(hint, self.space, self.puzzle.clues) for hint in self._taken]

    @property
    def next_hint(self) -> int | None:
        if self.hints_taken and self.hints_taken >= len(self.puzzle.hints):
            return None
        return self.hints_taken + 1

    @property
    def shown_by_hints(self) -> dict[str, object]:
        """The same in symbols, for a child who cannot read the hints."""
        if not self._taken:
            return {}
        known = self._taken[-1].after
        placed = dict(known.placed)
        in_view = symbols_to_think_about(self.space, self.puzzle.clues)
        unsettled = [each for each in in_view if each not in (*known.ruled_out, *placed.values())]
        return {
            # What is in each place, or else what cannot be.
            "places": [
                (placed[place], [])
                if place in placed
                else ("", [each for each in unsettled if (place, each) in known.crossed])
                for place in range(self.space.length)
            ],
            "ruled_in": [symbol for symbol in known.ruled_in if symbol not in placed.values()],
            "ruled_out": [symbol for symbol in known.ruled_out if symbol in in_view],
        }

    @property
    def _taken(self) -> tuple[Hint, ...]:
        return self.puzzle.hints[: self.hints_taken] if self.hints_taken else ()
