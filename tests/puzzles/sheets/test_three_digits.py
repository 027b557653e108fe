import pytest

from puzzles.sheets import UnreadableSheet, check_sheet, read_sheet
from tests.puzzles.sheets.helpers import faulty_lines, turns

GAME = [("123", (1, 0)), ("456", (1, 0)), ("427", (3, 0))]


@pytest.mark.parametrize("leading_zero", [False, True])
@pytest.mark.parametrize(
    "sheet",
    [
        "123 1 0\n456 1 0\n427 3 0",
        "1 123 1 0\n2 456 1 0\n3 427 3 0",
        "1,123,1,0\n2,456,1,0\n3,427,3,0",
        "1 2 3 1 0\n4 5 6 1 0\n4 2 7 3 0",
        "Ann: 123 B\nAnn: 456 B\nAnn: 427 BBB",
        "1 bull 123\n1 bull 456\n3 bulls 427",
        "Turn,Guess,Bulls,Cows\n1,123,1,0\n2,456,1,0\n3,427,3,0",
        "Guess,Bulls,Cows,Secret\n123,1,0,427\n456,1,0,427\n427,3,0,427",
        "Secret: 427\n1. 123 1B\n2. 456 1B\n3. 427 correct!",
    ],
)
def test_ways_to_write_a_game_of_three_digits(sheet, leading_zero):
    assert turns(sheet, leading_zero=leading_zero) == GAME


def test_thousands_set_apart_are_not_the_numbers_of_turns():
    assert turns("1,234 1 2\n5,678 0 1") == [("1234", (1, 2)), ("5678", (0, 1))]


def test_spaced_digits_that_could_be_numbered_turns_are_asked_about():
    with pytest.raises(UnreadableSheet, match="two ways"):
        read_sheet("1 4 5 6 1 0\n2 7 8 9 0 1")


def test_the_first_of_four_spaced_digits_is_not_a_turns_number():
    assert turns("1 2 3 4 1 0\n5 6 7 8 0 1") == [("1234", (1, 0)), ("5678", (0, 1))]


def test_a_digit_dropped_from_a_classic_guess_is_still_a_slip():
    assert faulty_lines("1234 1 2\n567 0 1\n8901 0 1") == [2]


def test_a_miscount_is_found():
    checked = check_sheet(read_sheet("123 1 1\n456 1 0", secret="427"))

    assert [turn.is_wrong for turn in checked.turns] == [True, False]
