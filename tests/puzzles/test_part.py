import pytest
from django.http import QueryDict
from django.template.loader import render_to_string

from games.rules import CodeSpace, Variant
from games.solver.puzzles import Puzzle, new_puzzle
from puzzles.cracking.forms import PuzzleForm
from puzzles.cracking.part import PuzzlePart

CLUES = [("8570", (0, 0)), ("4798", (1, 0)), ("6124", (2, 1)), ("8915", (0, 2))]
PUZZLE = Puzzle.from_clues(CodeSpace(), CLUES)


def sent(query):
    return PuzzleForm(PUZZLE, QueryDict(query))


def drawn(part):
    return render_to_string("puzzles/parts/puzzle.html", {"part": part, "csrf_token": "token"})


@pytest.mark.parametrize(
    ("query", "answer", "hint"),
    [
        ("answer=6 1 9 2", "6192", 0),
        ("answer=1234", "1234", 0),
        ("answer=11&hint=2", "", 2),
        ("hint=99", "", 7),
        ("hint=0", "", 0),
        ("answer=1123", "", 0),
    ],
)
def test_a_press_is_an_answer_or_a_hint(query, answer, hint):
    form = sent(query)
    assert (form.answer_given, form.hint_asked) == (answer, hint)


def test_something_that_is_not_a_code_is_told_why():
    assert "You used 1 twice. Pick four different digits." in drawn(PuzzlePart(sent("answer=1123")))


def test_a_wrong_answer_is_told_which_clue_it_breaks_and_how():
    assert PuzzlePart(PuzzleForm(PUZZLE), answer="6194").why_wrong == (
        "Clue 2 has one bull and no cows. With your answer it would have one bull and one cow."
    )


def test_hints_come_one_at_a_time():
    page = drawn(PuzzlePart(PuzzleForm(PUZZLE), hints_taken=1))
    assert "So 0, 5, 7 and 8 are not in the code." in page
    assert "So 1 and 9 are in the code." not in page
    assert 'name="hint" value="2"' in page


def test_the_pads_marks_and_a_draft_survive_a_hint():
    page = drawn(PuzzlePart(sent("answer=61&hint=1&marks=8:out&marks=4@2:here"), hints_taken=1))
    assert 'name="marks" value="8:out"' in page
    assert 'name="marks" value="4@2:here"' in page
    assert 'value="61"' in page


def test_a_tap_on_the_pad_changes_one_mark_and_is_no_answer():
    form = sent("answer=1234&marks=8:out&marks=7:in&marks=x:out&marks=5:<b>&marks=5&mark=7:")
    assert (form.pad, form.answer_given, form.errors) == ({"8": "out"}, "", {})


@pytest.mark.parametrize("variant", Variant)
def test_only_the_answer_solves_it(variant):
    puzzle = new_puzzle(CodeSpace(variant), 1, 1)
    form, wrong = PuzzleForm(puzzle), puzzle.clues[0][0]
    assert "You cracked it!" in drawn(PuzzlePart(form, answer=puzzle.answer))
    assert "That breaks clue" in drawn(PuzzlePart(form, hints_taken=99, answer=wrong))
