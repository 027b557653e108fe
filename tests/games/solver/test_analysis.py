from collections import Counter

import pytest

from games.rules import Clue, CodeSpace, Variant, score
from games.solver import analysis
from games.solver.analysis import analyse
from games.solver.findings import Attempt, Conflict, Deductions, GuessQuality, Luck
from tests.games.solver.playing import CLASSIC, codes_that_fit, history_of


def review(secret, *guesses):
    return analyse(CLASSIC, [Attempt(*turn) for turn in history_of(secret, guesses)])


def test_counts_the_codes_left_after_each_guess():
    result = review("4271", "1234", "4278", "4271")

    assert result.start == 4536
    assert [step.after.count for step in result.steps] == [207, 3, 1]


def test_the_best_guess_is_the_best_of_every_code():
    guesses = ["1234", "1356", "7890"]
    left = codes_that_fit(CLASSIC, history_of("4271", guesses))

    def expected_left(guess):
        parts = Counter(score(code, guess) for code in left if code != guess)
        return sum(size**2 for size in parts.values()) / len(left)

    judgement = review("4271", *guesses, "5678").steps[-1].judgement

    assert judgement.best_is_certain
    assert judgement.expected_left == expected_left("5678")
    assert judgement.best_expected_left == expected_left(judgement.best_guess)
    assert judgement.best_expected_left == min(map(expected_left, CLASSIC.codes()))


def test_accuracy_is_the_same_however_the_clue_falls_and_luck_is_not():
    lucky, unlucky = review("1256", "1234", "1256"), review("1278", "1234", "1256")

    assert lucky.accuracy == unlucky.accuracy
    assert (lucky.steps[1].luck, unlucky.steps[1].luck) == (Luck.LUCKY, Luck.USUAL)


def test_a_guess_that_reuses_ruled_out_digits_names_the_clue():
    result = review("1234", "5678", "1243", "8567")

    assert result.steps[0].learned == Deductions(ruled_out="5678")
    assert result.steps[2].judgement.verdict == GuessQuality.IGNORED_CLUE
    assert result.steps[2].judgement.conflict == Conflict(0, Clue(0, 0), Clue(0, 4), "5678")
    assert result.clues_ignored == 1


def test_a_guess_that_cannot_win_but_splits_well_is_praised():
    result = review("1239", "1234", "1235", "6789")

    assert result.steps[2].judgement.conflict is not None
    assert result.steps[2].judgement.verdict == GuessQuality.PROBE


def test_a_test_that_perfect_play_makes_is_praised_under_any_labels():
    for secret, *guesses in (["2918", "1234", "2516", "2178"], ["8192", "9876", "8594", "8932"]):
        judgement = review(secret, *guesses).steps[2].judgement

        assert (round(judgement.accuracy), judgement.verdict) == (88, GuessQuality.PROBE)


def test_repeating_a_guess_scores_nothing():
    judgement = review("4271", "1234", "1234").steps[1].judgement

    assert (judgement.accuracy, judgement.verdict) == (0, GuessQuality.IGNORED_CLUE)


def test_guesses_made_when_no_code_fits_are_not_judged():
    sheet = [Attempt("1234", Clue(0, 0)), Attempt("5678", Clue(0, 0)), Attempt("1290", Clue(1, 1))]

    steps = analyse(CLASSIC, sheet).steps

    assert [step.after.count for step in steps] == [300, 0, 0]
    assert steps[1].learned == Deductions()
    assert steps[2].judgement is None


def test_a_correction_counts_only_from_when_it_was_known():
    miscounted = Attempt("1234", Clue(0, 0), correction=(Clue(1, 2), 2))

    steps = analyse(
        CLASSIC, [miscounted, Attempt("5678", Clue(1, 0)), Attempt("4271", Clue(4, 0))]
    ).steps

    assert steps[1].before == 300
    assert steps[2].before == len(codes_that_fit(CLASSIC, history_of("4271", ["1234", "5678"])))
    assert [step.judgement.conflict for step in steps] == [None, None, None]


def test_a_lost_turn_teaches_nothing_and_an_uncounted_guess_is_still_judged():
    result = analyse(CLASSIC, [Attempt(None, None), Attempt("1023", None)])

    assert [step.after.count for step in result.steps] == [4536, 4536]
    assert result.steps[0].judgement is None
    assert result.accuracy == pytest.approx(100, abs=1)


def test_a_sheet_with_no_guesses_has_no_accuracy():
    assert analyse(CLASSIC, []).accuracy is None


def test_a_hundred_rounds_are_all_judged_even_once_the_budget_is_spent(monkeypatch):
    monkeypatch.setattr(analysis, "SHEET_BUDGET", 1)

    result = review("9871", *CLASSIC.codes()[:100])

    assert len(result.judgements) == 100
    assert [judgement.best_is_certain for judgement in result.judgements[:2]] == [True, False]


@pytest.mark.parametrize(
    ("secret", "guesses", "verdict"),
    [
        pytest.param("5678", "1234 5671", GuessQuality.TEST, id="a gap filled with an out digit"),
        pytest.param("4271", "1234 5678", GuessQuality.TEST, id="fresh digits"),
        pytest.param("4321", "1234 5678", GuessQuality.IGNORED_CLUE, id="fresh, but all are found"),
        pytest.param("4271", "1234 4278 4273 4275", GuessQuality.IGNORED_CLUE, id="it was certain"),
    ],
)
def test_a_guess_that_cannot_win_is_a_fault_only_if_it_taught_little(secret, guesses, verdict):
    assert review(secret, *guesses.split()).steps[-1].judgement.verdict == verdict


def test_a_long_shot_is_no_fault_when_it_comes_off():
    sheet = ["1234", "3645", "1324"]  # The last tells one code from all the rest.
    missed, came_off = (review(secret, *sheet).steps[-1] for secret in ("1246", "1624"))

    assert (missed.before, missed.after.count, came_off.after.count) == (7, 6, 1)
    assert missed.judgement.verdict == GuessQuality.IGNORED_CLUE
    assert came_off.judgement.verdict == GuessQuality.TEST


@pytest.mark.parametrize(
    ("variant", "first", "fresh"),
    [
        ("three_pictures", "abc", "def"),
        ("three_digits", "123", "456"),
        ("classic", "1234", "5678"),
        ("five_digits", "12345", "67890"),
    ],
)
def test_fresh_symbols_are_no_fault_while_one_is_still_to_be_found(
    variant, first, fresh, monkeypatch
):
    monkeypatch.setattr(analysis, "SHEET_BUDGET", 0)  # The verdict does not need the best guess.
    space = CodeSpace(Variant(variant))
    for clue in {score(code, first) for code in space.codes()[::7]}:
        uncounted = analyse(space, [Attempt(first, clue), Attempt(fresh, None)])
        assert uncounted.clues_ignored == (sum(clue) == space.length), clue


def test_cracking_a_secret_that_a_miscount_had_ruled_out_is_no_fault():
    miscounted = [*history_of("4271", ["1234", "4278", "4273"]), ("4217", Clue(4, 0))]

    result = analyse(CLASSIC, [Attempt(*turn) for turn in miscounted])

    assert (result.steps[-1].before, result.steps[-1].judgement.verdict) == (1, GuessQuality.TEST)
