from itertools import permutations

import pytest

from puzzles.sheets import UnreadableSheet, read_sheet
from tests.puzzles.sheets.helpers import faulty_lines, turns

GAME = [("1234", (0, 1)), ("5670", (0, 3)), ("7305", (4, 0))]


def table(guess, secret, *, order=(0, 1, 2), separator=" | "):
    rows = [(guess, secret, "Result")]
    rows += [(code, "7305", f"{bulls}B {cows}C") for code, (bulls, cows) in GAME]
    return "\n".join(separator.join(row[index] for index in order) for row in rows)


@pytest.mark.parametrize(
    ("guess", "secret"),
    [
        ("Number tried", "Number to guess"),
        ("Guess", "Code to be guessed"),
        ("Attempt", "Code to crack"),
        ("My guess", "Their number"),
        ("Guess number", "Target"),
        ("Try", "Hidden number"),
        ("Guess", "Answer"),
        ("Your answer", "Correct answer"),
        ("Number", "Code"),
        ("Guess", "Mystery"),
        ("Versuch", "Geheimzahl"),
    ],
)
def test_a_column_that_holds_the_secret_is_the_secret_wherever_it_stands(guess, secret):
    for order in permutations(range(3)):
        for separator in (" | ", "\t", ",", "   "):
            sheet = table(guess, secret, order=order, separator=separator)
            assert (turns(sheet), read_sheet(sheet).secret) == (GAME, "7305"), sheet


def test_headings_of_several_words_may_be_parted_by_single_spaces():
    assert turns(table("Number tried", "Number to guess", separator=" ")) == GAME


def test_a_word_game_may_have_a_secret_column():
    sheet = read_sheet("Word to guess;Word;Bulls;Cows\nbear;cake;0;2\nbear;team;2;0")
    assert (sheet.secret, [turn.guess for turn in sheet.turns]) == ("bear", ["cake", "team"])


@pytest.mark.parametrize("again", ["", "〃", "same"])
def test_the_secret_need_be_written_only_once(again):
    sheet = f"Target;Guess;Result\n7305;1234;1C\n{again};5670;3C"
    assert (turns(sheet), read_sheet(sheet).secret) == (GAME[:2], "7305")


def test_a_steady_code_under_an_unknown_heading_is_not_assumed_to_be_the_secret():
    sheet = read_sheet(table("Guess", "Ben"))
    assert (sheet.secret, sheet.notes[-1]) == ("", "Column “Ben” was not used.")


def test_the_given_secret_settles_which_column_is_which():
    sheet = "Number;Code;Result\n7305;1234;1C"
    assert faulty_lines(sheet) == [1]
    assert turns(sheet, secret="7305") == GAME[:1]


@pytest.mark.parametrize(
    ("sheet", "doubt"),
    [
        (table("Secret", "Guess"), "could be in column “Guess” or “Secret”"),
        (table("Number", "Guess"), "could be in column “Number” or “Guess”"),
        (table("Guess", "Guessed"), "could be in column “Guess” or “Guessed”"),
        (table("Response", "Code"), "could be in column “Code” or “Response”"),
        ("Guess,Ben,Result\n1234,5678,1B\n5670,9012,2C", "could be in column “Guess” or “Ben”"),
        ("Guess,B,C,Guess,B,C\n1234,0,1,5678,1,1\n5670,0,3,9012,0,0", "guesses could be in"),
        ("Number to guess,Result\n7305,1C\n7305,3C", "No column seems to hold the guesses"),
        ("Secret  Bulls  Cows\n7305  0  1\n7305  0  3", "No column seems to hold the guesses"),
        ("Guess,Clue,Should be\n1234,1B,1C", "clues could be in column “Clue” or “Should be”"),
        ("Guess,Bulls,Cows,True bulls,True cows\n1234,1,0,0,1", "clues could be in"),
    ],
)
def test_columns_in_doubt_are_named_and_get_no_verdict(sheet, doubt):
    with pytest.raises(UnreadableSheet, match=f"^Line 1.*{doubt}"):
        read_sheet(sheet)


def test_two_codes_on_a_line_with_no_headings_get_no_verdict():
    assert faulty_lines("7305 1234 1C\n7305 5670 3C", secret="7305") == [1, 2]


def test_a_row_whose_counts_and_result_disagree_is_named():
    assert faulty_lines("Guess,Bulls,Cows,Result\n1234,0,1,1C\n5670,0,3,1B2C") == [3]


@pytest.mark.parametrize(
    "sheet",
    [
        "Guess,Bulls,Cows,Score,Result\n1234,0,1,0,miss\n5670,0,3,5,miss\n7305,4,0,10,won",
        "Try,Guess,Result,Codes left\n1,1234,1C,1260\n2,5670,3C,39\n3,7305,4B,1",
        "Guess no.,Guess,Result,Year\n1,1234,1C,2019\n2,5670,3C,2019\n3,7305,4B,2019",
        "Guess number,Code,Answer,Status\n1,1234,1C,\n2,5670,3C,\n3,7305,4B,won",
        "Player,Guess,Result\nAnn,1234,1C\nPlayer,Guess,Result\nAnn,5670,3C\n,7305,4B",
        "Guess,+,-\n1234,0,1\n5670,0,-3\n7305,+4,0",
        "Guess\tBull(s)\tCow(s)\n1234\t0\t1\n5670\t0\t3\n7305\t4\t0",
        "Number game score\n1234 0B 1C\n5670 0B 3C\n7305 4B 0C",
        "Ann against Ben\n1234 0 1\n5670 0 3\n7305 4 0",
        "Ann's first try\n1234 0 1\n5670 0 3\n7305 4 0",
        "Cows 'n' Bulls\n1234 0 1\n5670 0 3\n7305 4 0",
    ],
)
def test_other_columns_and_titles_do_not_disturb_the_turns(sheet):
    assert (turns(sheet), read_sheet(sheet).secret) == (GAME, "")


def test_a_guess_with_an_exponent_is_read_unless_it_may_have_been_rounded():
    assert turns("Guess;Bulls;Cows\n9.035E+03;3;0") == [("9035", (3, 0))]
    assert faulty_lines("Guess;Bulls;Cows\n1234;0;1\n9.04E+03;3;0") == [3]


@pytest.mark.parametrize(
    "text",
    [
        "Guess,Right digit,Right place\n1234,3,1\n5678,1,1",
        "Guess\tTotal\tBulls\n1234\t3\t1\n5678\t1\t1",
        "Versuch  Fast  Treffer\n1234  2  1\n5678  0  1",
        "Versuch Fast Treffer\n1234 2 1\n5678 0 1",
        "Guess Right digit Right place\n1234 3 1\n5678 1 1",
        "Guess Total Bulls\n1234 3 1\n5678 1 1",
        "Guess Score Exact\n1234 3 1\n5678 1 1",
        "Turn Guess Near Exact\n1. 1234 2 1\n2. 5678 0 1",
        "Guess Near Exact\n1234\t2\t1\n5678\t0\t1",
        "Word Near Exact\nbear 2 1\ncake 0 1",
    ],
)
def test_counts_under_unknown_headings_get_no_verdict(text):
    with pytest.raises(UnreadableSheet, match="which columns hold the bulls and the cows"):
        read_sheet(text)


@pytest.mark.parametrize("headings", ["Wrong place,Right place", "White,Black", "Blows,Hits"])
@pytest.mark.parametrize("separator", ", ")
def test_other_names_for_cows_and_bulls_are_read_in_their_order(headings, separator):
    (turn,) = read_sheet(f"Guess,{headings}\n1234,2,1".replace(",", separator)).turns
    assert (turn.clue.bulls, turn.clue.cows) == (1, 2)


def test_a_lone_column_of_one_code_is_not_taken_for_the_guesses():
    with pytest.raises(UnreadableSheet, match="may be the secret"):
        read_sheet("Number,Bulls,Cows\n4271,1,2\n4271,1,0")


def test_a_turn_in_words_is_not_taken_for_headings():
    assert turns("bear one bull\ncake 0 1") == [("bear", (1, 0)), ("cake", (0, 1))]
