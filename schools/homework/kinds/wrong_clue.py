"""One of these clues is wrong: which?"""

from django.http import QueryDict

from games.rules import CodeSpace
from games.solver.puzzles import MiscountPuzzle, new_miscount_puzzle
from puzzles.miscounts import MiscountForm, MiscountPart
from schools.homework.kinds.shapes import Press, Sitting, Stored, clues_in
from schools.homework.sticking import HintTaken, Skill, Slip, WrongAnswer
from schools.models import Piece


class WrongClue(Sitting):
    template = "puzzles/parts/miscount.html"

    @staticmethod
    def make(space: CodeSpace, level: int, seed: str) -> Stored:
        puzzle = new_miscount_puzzle(space, level, seed)
        clashes = [list(clash.clues) for clash in puzzle.clashes]
        return Stored(
            secret=puzzle.secret, clues=list(puzzle.clues), wrong=puzzle.wrong, clashes=clashes
        )

    def __init__(self, puzzle: Stored, space: CodeSpace, post: QueryDict | None) -> None:
        self.puzzle = MiscountPuzzle.from_clues(
            space, clues_in(puzzle), puzzle["wrong"], puzzle["secret"], puzzle["clashes"]
        )
        self.form = MiscountForm(self.puzzle, post)

    def press(self) -> Press:
        pressed = MiscountPart(self.form, hints_before=0)
        if pressed.is_solved:
            return Press(is_right=True)
        if pressed.blamed:
            return Press(wrong_answer=WrongAnswer(clue=pressed.blamed, slip=Slip.BLAMED))
        skill = Skill.COUNTING if self.puzzle.shows_secret else Skill.CLASHING
        return Press(hints=[HintTaken(skill=skill, clues=list(h.clues)) for h in pressed.hints])

    def part(self, piece: Piece) -> MiscountPart:
        solved = MiscountForm(self.puzzle, {"blame": self.puzzle.wrong})
        form = solved if piece.solved_at else self.form
        return MiscountPart(form, len(piece.hints), method="post")
