from functools import cache
from itertools import combinations

import pytest

from games.rules import CodeSpace, is_possible, score
from games.solver.puzzles import LEVELS, new_count_question, new_miscount_puzzle
from tests.games.solver.puzzles.oracle import SPACES, name_of, oracle_for, seeds_for

every_space = pytest.mark.parametrize("space", SPACES, ids=name_of)


@cache
def puzzles_of(space, level):
    return [new_miscount_puzzle(space, level, seed) for seed in seeds_for(space)]


@every_space
def test_one_clue_is_wrong_for_the_secret_and_it_is_a_clue_that_could_be_given(space):
    for level in LEVELS:
        for puzzle in puzzles_of(space, level):
            numbered = enumerate(puzzle.clues, start=1)
            wrong = [n for n, (guess, clue) in numbered if score(puzzle.secret, guess) != clue]
            assert wrong == [puzzle.wrong]
            assert puzzle.shows_secret == (level == 1)
            for guess, clue in puzzle.clues:
                assert space.read(guess) != puzzle.secret
                assert is_possible(clue, space)
                assert clue.bulls < space.length


@every_space
def test_with_the_secret_hidden_no_other_clue_can_be_blamed(space):
    oracle = oracle_for(space)
    for puzzle in puzzles_of(space, 2) + puzzles_of(space, 3):
        clues = puzzle.clues
        to_blame = [n + 1 for n in range(len(clues)) if oracle.fitting(clues[:n] + clues[n + 1 :])]
        assert to_blame == [puzzle.wrong]


@every_space
def test_each_proof_is_true_and_the_two_share_only_the_wrong_clue(space):
    oracle = oracle_for(space)
    for puzzle in puzzles_of(space, 2) + puzzles_of(space, 3):
        one, other = puzzle.clashes
        assert set(one.clues) & set(other.clues) == {puzzle.wrong}
        for clash in puzzle.clashes:
            assert {number for step in clash.proof for number in step.clues} == set(clash.clues)
            assert oracle.check_hints(clash.proof, puzzle.clues, oracle.every) == 0


@every_space
def test_pairs_of_clues_settle_level_2_and_say_nothing_at_level_3(space):
    oracle = oracle_for(space)
    for level, clashing in (2, 2), (3, 0):
        for puzzle in puzzles_of(space, level):
            assert sum(not oracle.fitting(two) for two in combinations(puzzle.clues, 2)) == clashing


def test_the_wrong_clue_may_be_any_of_them():
    assert {new_miscount_puzzle(CodeSpace(), 2, seed).wrong for seed in range(20)} == {1, 2, 3, 4}


@every_space
def test_counting_practice_is_varied_and_never_a_crack(space):
    questions = [new_count_question(space, seed) for seed in range(30)]
    assert len({question.clue for question in questions}) >= 6
    assert all(space.read(each.guess) != space.read(each.secret) for each in questions)
