import pytest

from puzzles.sheets import check_sheet, read_sheet
from puzzles.sheets.report import in_words


def check(text, **options):
    return check_sheet(read_sheet(text, **options))


@pytest.mark.parametrize(
    ("text", "fits"), [("1234 nothing", 300), ("0123 nothing", 360), ("12345 nothing", 96)]
)
def test_counts_the_codes_that_fit(text, fits):
    assert len(check(text).fitting) == fits


def test_a_wrong_clue_is_explained_symbol_by_symbol():
    (row,) = in_words(check("1234 1B1C", secret="4271")).rows
    assert row.finding == "Wrong. It should be 1 bull, 2 cows."
    assert row.reasons == (
        "1 is a cow: it is in the secret, in another place.",
        "2 is a bull: it is in the right place.",
        "3 is not in the secret.",
        "4 is a cow: it is in the secret, in another place.",
    )


def test_a_contradiction_is_placed_and_its_suspects_listed():
    verdict = check("1234 1B\n5678 1C\n1234 2B\n9012 2C")
    assert (verdict.contradiction, verdict.suspects, verdict.is_sound) == (3, [1, 3], False)


def test_two_wrong_clues_leave_no_single_suspect():
    verdict = check("1234 3B1C\n1234 3B1C")
    assert (verdict.contradiction, verdict.suspects) == (1, [])
    assert in_words(verdict).rows[0].finding == "Wrong. No secret can give this clue."


def test_says_when_a_leading_zero_would_explain_it():
    report = in_words(check("1234 3B\n5234 3B\n6234 3B\n7234 3B\n8234 3B\n9234 3B"))
    assert "The clues do fit if the secret may start with 0." in report.details


def test_a_secret_word_need_not_be_on_the_list():
    assert check("cake 1 cow", secret="zorc").is_sound


def test_a_lost_turn_keeps_its_number():
    assert check("1123 lost\n1234 1B1C", secret="4271").wrong == [2]
