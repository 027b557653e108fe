from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import Clue, is_possible, score
from games.solver.analysis import analyse
from games.solver.codebook import codebook
from games.solver.deduction import knowledge_after
from games.solver.findings import Attempt, Deductions
from tests.games.solver.playing import (
    CLASSIC,
    FIVE_DIGITS,
    LEADING_ZERO,
    WORDS,
    codes_that_fit,
    history_of,
)


@st.composite
def sheets(draw):
    """Any guesses at any secret, now and then with a wrong clue."""
    space = draw(st.sampled_from([CLASSIC, LEADING_ZERO, WORDS, FIVE_DIGITS]))
    codes = st.integers(0, len(space.codes()) - 1).map(space.codes().__getitem__)
    history = history_of(draw(codes), draw(st.lists(codes, min_size=2, max_size=6)))
    wrong = Clue(draw(st.integers(0, 2)), draw(st.integers(0, 9)))
    if is_possible(wrong, space):
        turn = draw(st.integers(0, len(history) - 1))
        history[turn] = (history[turn][0], wrong)
    return space, history


@settings(max_examples=30, deadline=None, derandomize=True, database=None)
@given(sheets())
def test_every_stated_deduction_holds_for_all_the_codes_left(sheet):
    space, history = sheet
    left = space.codes()

    steps = analyse(space, [Attempt(*turn) for turn in history]).steps

    for (guess, clue), step in zip(history, steps, strict=True):
        if step.judgement:
            conflict = step.judgement.conflict
            assert (conflict is None) == (guess in left)
            if conflict:
                tried, given_clue = history[conflict.turn]
                assert score(guess, tried) == conflict.would_get != conflict.clue == given_clue
                assert set(conflict.reused) <= set(guess) - set("".join(left))
        left = [code for code in left if score(code, guess) == clue]
        assert step.after.count == len(left)
        assert list(step.after.short_list) == (left if len(left) <= 12 else [])
        for facts in (step.after.deductions, step.learned):
            for code in left:
                assert not set(facts.ruled_out) & set(code)
                assert set(facts.ruled_in) <= set(code)
                assert all(code[place] == symbol for place, symbol in facts.placed)
        if left:
            assert set(step.after.deductions.ruled_out) == set(space.alphabet) - set("".join(left))


def test_two_clues_can_rule_symbols_in_and_out():
    knowledge = knowledge_after(CLASSIC, [("1234", Clue(0, 0)), ("5678", Clue(2, 0))])

    assert knowledge.deductions == Deductions(ruled_out="1234", ruled_in="09")
    assert knowledge.count == 9


def test_a_symbol_is_placed_when_every_code_left_has_it_there():
    knowledge = knowledge_after(CLASSIC, history_of("4271", ["4278", "4279", "4356"]))

    assert knowledge.short_list == ("4270", "4271")
    assert knowledge.deductions.placed == ((0, "4"), (1, "2"), (2, "7"))


def test_scoring_in_bulk_agrees_with_the_rules():
    book = codebook(WORDS)
    history = history_of("cart", ["care"])
    guesses = book.all[::97]

    (splits,) = book.splits(book.left_after(history), guesses)

    left = codes_that_fit(WORDS, history)
    for guess, sizes in zip(guesses, splits, strict=True):
        expected = Counter(score(code, book.names[guess]) for code in left)
        assert {divmod(clue, 5): size for clue, size in enumerate(sizes) if size} == expected
