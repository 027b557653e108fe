import re

import pytest

from games.rules import Clue, CodeSpace, Variant
from games.solver.puzzles import LEVELS, Puzzle, new_miscount_puzzle, new_puzzle
from games.solver.puzzles.grid import Layout
from games.solver.puzzles.hints import as_hints
from games.solver.puzzles.reasoning import looks_at, refutation
from puzzles.wording import miscounts
from puzzles.wording.feedback import explain_count
from puzzles.wording.hints import explain

CLASSIC = CodeSpace()


def read(clues):
    return [(each[:-3], Clue(int(each[-2]), int(each[-1]))) for each in clues.split()]


def worded(clues, space=CLASSIC):
    puzzle = Puzzle.from_clues(space, read(clues))
    return [str(explain(hint, space, puzzle.clues)) for hint in puzzle.hints]


def test_counting_is_explained_from_the_first_step_to_the_last():
    assert worded("8570:00 4798:10 6124:21 8915:02") == [
        "Clue 1 has no bulls and no cows. So 0, 5, 7 and 8 are not in the code.",
        "Clue 4 has no bulls and two cows, so two of its digits are in the code. "
        "We have ruled out 5 and 8. So 1 and 9 are in the code.",
        "Clue 2 has one bull and no cows, so just one of its digits is in the code. "
        "We have found it: 9. So 4 is not in the code.",
        "Clue 3 has two bulls and one cow, so three of its digits are in the code. "
        "We have ruled out 4. So 2 and 6 are in the code.",
        "Clue 2 has one bull, and only 9 can be in the right place. So 9 goes third.",
        "Clue 3 has two bulls, and only 1 and 6 can be in the right places. "
        "So 6 goes first and 1 goes second.",
        "We know that 2 is in the code, and it has only one place left. So 2 goes fourth.",
    ]


def test_a_comparison_says_what_each_clue_needs():
    assert worded("4298:12 2179:12 1897:02 6254:20")[0] == (
        "Compare clues 2 and 3. Clue 2 needs three of 1, 2, 7 and 9. "
        "Clue 3 needs two of 1, 7, 8 and 9. "
        "Both have 1, 7 and 9. Clue 2 needs one more than clue 3. Only 2 can make that difference. "
        "Clue 2 gets two from 1, 7 and 9. That is enough for clue 3. "
        "So 2 is in the code, and 8 is not in the code."
    )


def test_a_supposition_is_followed_to_its_dead_end():
    assert worded("7826:12 6453:01 9302:00 9378:11 2638:11")[3] == (
        "Suppose that 6 goes second. "
        "Clue 1 has one bull, and only 7 can be in the right place. So 7 goes first. "
        "Clue 4 has one bull, and only 8 can be in the right place. So 8 goes fourth. "
        "Clue 5 has one bull. But 6 and 8 would be bulls. That cannot be, so 6 is not second."
    )


@pytest.mark.parametrize(
    ("clues", "dead_end"),
    [
        ("1234:00 1235:02", "two of its digits are in the code. But only 5 would be left."),
        ("1234:03 1235:01", "two more than clue 2. But it has only 4 to make that difference."),
        (
            "1234:03 5678:02",
            "Clue 2 needs two of 5, 6, 7 and 8. But the code has only four digits.",
        ),
    ],
)
def test_clues_that_disagree_are_told_how(clues, dead_end):
    layout, clues = Layout(CLASSIC), read(clues)
    steps = refutation(layout, layout.blank, looks_at(layout, layout.rows(clues), level=2))
    assert str(explain(as_hints(layout, layout.blank, steps)[-1], CLASSIC, clues)).endswith(
        dead_end
    )


def test_counting_what_a_guess_missed_names_what_is_left():
    assert worded("cdef:03 cead:12 dacb:03 bdfe:11", CodeSpace(Variant.FOUR_PICTURES))[1] == (
        "Clue 4 has one bull and one cow, so two of its pictures are in the code. "
        "That leaves room for two other pictures. Only the apple and the carrot are left. "
        "So the apple and the carrot are in the code."
    )


def test_a_symbol_that_loses_its_last_place_is_said_to_before_a_hint_relies_on_that():
    hints = worded("cbe:11 cfe:01 dbf:11", CodeSpace(Variant.THREE_PICTURES))
    assert hints[5].endswith("So the duck goes third. That leaves no place for the carrot.")
    assert "We have ruled out the carrot." in hints[6]


@pytest.mark.parametrize("variant", Variant)
def test_every_hint_is_whole_sentences(variant):
    space, said = CodeSpace(variant), []
    for level in LEVELS:
        for seed in range(3):
            puzzle = new_puzzle(space, level, seed)
            said += [explain(hint, space, puzzle.clues) for hint in puzzle.hints]
            said += miscounts.hints(new_miscount_puzzle(space, level, seed))
    for sentences in map(str, said):
        assert re.fullmatch(r"[A-Z].*[.?]", sentences)
        assert not re.search(r"%|  | [.,]|\bnone\b|\. [a-z]", sentences), sentences


def test_a_count_names_its_bulls_and_cows():
    assert explain_count("abc", "acf", CodeSpace(Variant.THREE_PICTURES)) == (
        "The apple is a bull: right place. The carrot is a cow: in the code, but in another place."
    )
