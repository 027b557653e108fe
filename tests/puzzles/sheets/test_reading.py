import pytest

from puzzles.sheets import UnreadableSheet, read_sheet
from tests.puzzles.sheets.helpers import faulty_lines, turns


@pytest.mark.parametrize(
    "line",
    [
        "1234 1B2C",
        "1234 1A2B",
        "1234: 2 cows and 1 bull",
        "1234 → one bull, two cows.",
        "1234 a bull and two cows",
        "1234 bulls: 1 cows: 2",
        "1234 B1 C2",
        "1234 BCC",
        "1234 🐂🐄🐄",
        "1234 🟨🟩⬛🟨",
        "1234 bulls | cows ||",
        "1234 +1 -2",
        "1234 (1, 2)",
        "1234 1/2",
        "1234,1,2",
        '"1234";"1";"2"',
        "1\t1234\t1\t2",
        "1) 1234 – 1b, 2c",
        "#1 1234 1b2c",
        "Turn 1: 1234 = 1 bull 2 cows (so close)",
        "1st guess: 1234 1b 2c",
        "Guess: 1234 Result: 1B 2C",
        "• 1 2 3 4   1B 2C",
        "1 2 3 4 1 2",
        "1. 1-2-3-4 1 bull 2 cows",
        "1B2C 1234",
        "１２３４\u00a0１Ｂ２Ｃ",
        "Cows,Bulls,Guess\n2,1,1234",
        "Guess Cows Bulls\n1234 2 1",
        "Cows Bulls\n1234 2 1",
        "Cows and Bulls guess sheet\n1234 1 2 ✓",
        "Bulls Cows Guess\n1 2 1234",
        "Guess\tCows/Bulls\n1234\t2/1",
        "Guess;A;B\n1234;1;2",
        "Turn,Player,Guess,Bulls,Cows,Notes\n1,Ann,1234.0,1.0,2.0,hmm 5\n2,,,,,",
        "| # | Guess | Bulls | Cows |\n|---|---|---|---|\n| 1 | 1234 | I | II |",
        "Bulls and Cows\nClass 5B, 3 March 2026\n03/09/2026\n\n1234 1B2C\nWell played!",
    ],
)
def test_ways_to_write_one_bull_and_two_cows(line):
    assert turns(line) == [("1234", (1, 2))]


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ("nothing", (0, 0)),
        ("no bulls, no cows", (0, 0)),
        ("2 cows", (0, 2)),
        ("Bull!", (4, 0)),
        ("4 bulls - I win!", (4, 0)),
        ("3B1C", (3, 1)),
    ],
)
def test_short_clues(clue, expected):
    assert turns(f"1234 {clue}") == [("1234", expected)]


@pytest.mark.parametrize(
    "line",
    [
        "5678",
        "5678 2",
        "5678 12",
        "5678 1 bull, ? cows",
        "5678 cows",
        "5678 1 bull 2 bulls",
        "5678 1B2C3",
        "5678 1 bull, I win",
        "567 1B0C",
        "56789 1B0C",
        "56?8 1B0C",
        "5O78 1B0C",
        "5578 1B0C",
        "fish 1B0C",
        "5678 1B0C 9012 0B1C",
        "2. smudged",
    ],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_line_that_looks_like_a_turn_is_named_wherever_it_is(line, place):
    lines = ["1234 1B2C", "9012 0B2C"]
    lines.insert(place, line)
    assert faulty_lines("\n".join(lines)) == [place + 1]


def test_a_lone_b_counts_cows_on_an_a_b_sheet():
    assert turns("1234 1A2B\n5678 1B") == [("1234", (1, 2)), ("5678", (0, 1))]


def test_a_lone_b_is_refused_when_notations_are_mixed():
    assert faulty_lines("1234 1A2B\n9012 0B2C\n5678 1B") == [3]


def test_bull_alone_is_not_guessed_at_before_the_last_turn():
    assert faulty_lines("1234 bull\n5678 1B") == [1]


def test_a_repeated_symbol_with_no_clue_is_a_lost_turn():
    assert turns("1123 lost turn\n4456 -\n1234 1B") == [
        ("1123", None),
        ("4456", None),
        ("1234", (1, 0)),
    ]


def test_words_that_are_also_headings_are_guesses():
    sheet = "Word game\nYear 4B\nGame 1 cow\nturn 2 bulls\nC O W S nothing\nword 1 1"
    assert turns(sheet) == [("game", (0, 1)), ("turn", (2, 0)), ("cows", (0, 0)), ("word", (1, 1))]


def test_a_word_with_no_clue_is_named():
    assert faulty_lines("cake 2 cows\nfish") == [2]


def test_spaced_digits_that_read_two_ways_need_the_secret():
    assert faulty_lines("1 2 3 4 5 1B") == [1]
    assert turns("1 2 3 4 5 1B", secret="19876") == [("12345", (1, 0))]


def test_a_dropped_zero_is_restored_only_when_zeros_are_allowed():
    sheet = "Guess,Bulls,Cows\n4567,1,0\n123,0,1"
    assert turns(sheet, leading_zero=True)[1] == ("0123", (0, 1))
    with pytest.raises(UnreadableSheet, match="write 0123"):
        read_sheet(sheet)


def test_an_empty_count_is_not_taken_for_zero():
    assert faulty_lines("Guess,Bulls,Cows\n1234,1,") == [2]


@pytest.mark.parametrize("line", ["Secret: 4271", "My secret number was 4 2 7 1.", "Secret;4271;"])
def test_the_sheet_may_name_its_secret(line):
    assert read_sheet(f"{line}\n1234 1B2C").secret == "4271"


def test_a_second_game_is_refused():
    assert faulty_lines("1. 1234 1B\n2. 5678 1B\n1. 9012 1B") == [3]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    assert turns(f"Zoë{end}1234 – 1B{end}".encode(encoding)) == [("1234", (1, 0))]


def test_two_hundred_turns_are_read():
    assert len(turns("".join(f"{number}. 1234 1B\n" for number in range(1, 201)))) == 200


@pytest.mark.parametrize(
    ("content", "secret", "message"),
    [
        ("1234 1B\n" * 201, "", "over 200 turns"),
        ("\n" * 65537, "", "over 64 KB"),
        (b"PK\x03\x04", "", "not plain text"),
        ("Hello", "", "No turns"),
        ("1234 1B", "1123", "different digits"),
        ("1234 1B", "bear", "same kind of code"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(content, secret, message):
    with pytest.raises(UnreadableSheet, match=message):
        read_sheet(content, secret=secret)


@pytest.mark.parametrize("heading", ["Guess;Bulls;Cows", "Our game"])
@pytest.mark.parametrize("guess", ["n/a", "#REF!", ""])
def test_a_row_with_a_clue_and_no_guess_is_named(heading, guess):
    assert faulty_lines(f"{heading}\n{guess};0;2\n1234;1;0") == [2]


def test_a_row_with_only_a_remark_is_not_a_turn():
    sheet = read_sheet("Guess;Bulls;Cows;Notes\n1234;1;0;\n;;;checked\n5678;0;1;")
    assert (len(sheet.turns), sheet.other_lines) == (2, ((3, ";;;checked"),))


@pytest.mark.parametrize(
    ("line", "clue"),
    [
        ("2 b 1234", (2, 0)),
        ("0 bull 1234", (0, 0)),
        ("1 bull 2 cows: 1234", (1, 2)),
        ("Then I tried 1234 and got one bull.", (1, 0)),
    ],
)
def test_words_may_come_before_the_guess(line, clue):
    assert turns(line) == [("1234", clue)]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("5678 1B; 9012 2C", "Put one turn on each line"),
        ("Ann 5678 1B", "Write the guess first"),
        ("five six seven eight 1B", "must be 4 digits"),
    ],
)
def test_a_line_is_named_with_its_real_fault(line, advice):
    with pytest.raises(UnreadableSheet, match=f"Line 2.*{advice}"):
        read_sheet(f"1234 1B2C\n{line}")
