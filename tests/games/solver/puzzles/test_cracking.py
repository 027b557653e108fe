import json
import os
import subprocess
import sys
from functools import cache
from itertools import combinations

import pytest

from games.rules import CodeSpace, Variant
from games.solver import BadHistory, make_puzzle
from games.solver.puzzles import LEVELS, Method, NoPuzzle, Puzzle, new_puzzle
from tests.games.solver.puzzles.oracle import SPACES, name_of, oracle_for, seeds_for

COMPARING = {Method.COMPARE_SYMBOLS, Method.COMPARE_BULLS, Method.ADD_CLUES}
WORDS = CodeSpace(Variant.WORDS)


@cache
def puzzles_of(space, level):
    return [new_puzzle(space, level, seed) for seed in seeds_for(space)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("space", SPACES, ids=name_of)
class TestEveryPuzzle:
    def test_has_one_answer_even_without_a_word_list(self, space, level):
        oracle = oracle_for(space)
        for puzzle in puzzles_of(space, level):
            assert oracle.only(oracle.fitting(puzzle.clues)) == puzzle.answer

    def test_has_a_few_everyday_guesses_and_none_is_the_answer(self, space, level):
        for puzzle in puzzles_of(space, level):
            codes = [puzzle.answer, *(guess for guess, _clue in puzzle.clues)]
            assert len(set(codes)) == len(codes)
            assert all(code in space.everyday_codes() for code in codes)
            assert 3 <= len(puzzle.clues) <= 6

    def test_each_hint_follows_from_the_clues_that_it_names_and_earlier_hints(self, space, level):
        oracle = oracle_for(space)
        for puzzle in puzzles_of(space, level):
            left = oracle.check_hints(puzzle.hints, puzzle.clues, oracle.every)
            assert oracle.only(left) == puzzle.answer

    def test_needs_its_levels_methods_and_no_harder_ones(self, space, level):
        for puzzle in puzzles_of(space, level):
            assert max(map(level_of, puzzle.hints)) == level

    def test_is_beyond_any_reading_of_single_clues_unless_it_is_level_1(self, space, level):
        oracle = oracle_for(space)
        for puzzle in puzzles_of(space, level):
            assert oracle.falls_to([clue] for clue in puzzle.clues) == (level == 1)

    def test_has_no_clue_to_spare(self, space, level):
        oracle = oracle_for(space)
        for puzzle in puzzles_of(space, level):
            for fewer in combinations(puzzle.clues, len(puzzle.clues) - 1):
                assert oracle.fitting(fewer).bit_count() > 1


def level_of(hint):
    if hint.method == Method.SUPPOSE:
        assert len(hint.trial) <= 4
        assert all(level_of(step) == 1 for step in hint.trial[1:])
        return 3
    assert len(hint.clues) <= 1 + (hint.method in COMPARING)
    return 2 if hint.method in COMPARING else 1


def test_the_same_arguments_give_the_same_puzzle_in_another_process():
    program = "from games.solver import make_puzzle as m; print([m(n, 7) for n in (1, 2, 3)])"
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == str([make_puzzle(level, 7) for level in LEVELS])


@pytest.mark.parametrize("level", [0, 4, -1, "1", 1.0, True, None])
def test_a_bad_level_is_refused_by_name(level):
    with pytest.raises(ValueError, match=f"level is 1, 2 or 3, not {level!r}"):
        make_puzzle(level, 1)


def test_a_blocked_word_is_neither_clue_nor_answer():
    blocked = frozenset(WORDS.everyday_codes()[::2])
    for seed in range(10):
        puzzle = new_puzzle(CodeSpace(Variant.WORDS, blocked_words=blocked), 1, seed)
        assert not blocked & {puzzle.answer, *(guess for guess, _clue in puzzle.clues)}


@pytest.mark.parametrize("left", [0, 2])
def test_blocking_nearly_every_word_is_a_clear_error(left):
    space = CodeSpace(Variant.WORDS, blocked_words=frozenset(WORDS.everyday_codes()[left:]))
    with pytest.raises(NoPuzzle, match="Too few words"):
        new_puzzle(space, 1, 1)


def test_stored_clues_give_back_the_same_hints():
    puzzle = new_puzzle(CodeSpace(), 3, 1)
    assert (
        Puzzle.from_clues(CodeSpace(), json.loads(json.dumps(puzzle.clues))).hints == puzzle.hints
    )


def test_clues_that_leave_a_choice_are_not_a_puzzle():
    with pytest.raises(BadHistory, match="not a puzzle"):
        _ = Puzzle.from_clues(CodeSpace(), [("1234", (1, 2))]).hints


def test_a_wrong_answer_breaks_the_clue_with_a_wrong_symbol_before_one_with_a_wrong_place():
    puzzle = Puzzle.from_clues(CodeSpace(), [("1234", (1, 2)), ("5678", (1, 0))])
    assert puzzle.broken_by("4271") is None
    assert puzzle.broken_by("1249") == (2, "5678", (1, 0), (0, 0))
    assert puzzle.broken_by("1274") == (1, "1234", (1, 2), (3, 0))
