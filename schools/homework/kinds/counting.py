"""How many bulls and cows does this guess get? A wrong count is explained, and then put right."""

from django.http import QueryDict

from games.rules import CodeSpace
from games.solver.puzzles import CountQuestion, new_count_question
from puzzles.counting import CountForm, CountPart
from schools.homework.kinds.shapes import Press, Sitting, Stored
from schools.homework.sticking import Slip, WrongAnswer
from schools.models import Piece


class Counting(Sitting):
    template = "schools/homework/count.html"

    @staticmethod
    def make(space: CodeSpace, level: int, seed: str) -> Stored:
        question = new_count_question(space, seed)
        return Stored(secret=question.secret, clues=[(question.guess, question.clue)])

    def __init__(self, puzzle: Stored, space: CodeSpace, post: QueryDict | None) -> None:
        [(guess, _clue)] = puzzle["clues"]
        self.question = CountQuestion(space, puzzle["secret"], guess)
        self.form = CountForm(self.question, post)

    def press(self) -> Press:
        given, true = CountPart(self.form).given, self.question.clue
        if given is None or given == true:
            return Press(is_right=given == true)
        if sum(given) == sum(true):
            slip = Slip.MIXED_UP
        else:
            slip = Slip.COWS if given.bulls == true.bulls else Slip.BULLS
        return Press(wrong_answer=WrongAnswer(counted=list(given), slip=slip))

    def part(self, piece: Piece) -> CountPart:
        solved = CountForm(self.question, self.question.clue._asdict())
        return CountPart(solved if piece.solved_at else self.form, method="post")
