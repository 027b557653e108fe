"""Here are the clues: what is the code?"""

from django.http import QueryDict

from games.rules import CodeSpace
from games.solver.puzzles import Puzzle, new_puzzle
from puzzles.cracking.forms import PuzzleForm
from puzzles.cracking.part import PuzzlePart
from schools.homework.kinds.shapes import Press, Sitting, Stored, clues_in
from schools.homework.sticking import SKILL_OF, HintTaken, Slip, WrongAnswer
from schools.models import Piece


class Cracking(Sitting):
    template = "puzzles/parts/puzzle.html"

    @staticmethod
    def make(space: CodeSpace, level: int, seed: str) -> Stored:
        puzzle = new_puzzle(space, level, seed)
        return Stored(secret=puzzle.answer, clues=list(puzzle.clues))

    def __init__(self, puzzle: Stored, space: CodeSpace, post: QueryDict | None) -> None:
        self.secret = puzzle["secret"]
        self.form = PuzzleForm(Puzzle(space, clues_in(puzzle)), post)

    def press(self) -> Press:
        puzzle, answer = self.form.puzzle, self.form.answer_given
        if not answer:
            return Press(hints=self._hints_up_to(self.form.hint_asked))
        if not (broken := puzzle.broken_by(answer)):
            return Press(is_right=True)
        slip = Slip.PLACES if sum(broken.clue) == sum(broken.would_get) else Slip.SYMBOLS
        return Press(wrong_answer=WrongAnswer(answer=answer, clue=broken.number, slip=slip))

    def part(self, piece: Piece) -> PuzzlePart:
        answer = self.secret if piece.solved_at else self.form.answer_given
        return PuzzlePart(self.form, hints_taken=len(piece.hints), answer=answer)

    def _hints_up_to(self, asked: int) -> list[HintTaken]:
        hints = self.form.puzzle.hints[:asked] if asked else ()
        return [HintTaken(skill=SKILL_OF[hint.method], clues=list(hint.clues)) for hint in hints]
