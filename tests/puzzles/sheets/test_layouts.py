import unicodedata
from random import Random

import pytest

from games.rules import CodeSpace, score
from puzzles.sheets import UnreadableSheet, check_sheet, read_sheet
from puzzles.sheets.sheet import ON_PAPER
from tests.puzzles.sheets.helpers import faulty_lines, turns

LAYOUTS = [
    "Guess: {guess}\nBulls: {b}, Cows: {c}",
    "Guess: {guess}\nCows: {c}\nBulls: {b}\n",
    "Guess {n}: {guess}\n  Result: {b}B {c}C",
    "Turn {n}\nGuess: {guess}\nClue: {b} bulls and {c} cows",
    "{n}. {guess}\n\n{b}A{c}B",
    "{guess}\n{b} {c}",
    "{guess}\n+{b} -{c}",
    "> {guess}\n-> {b} bull(s), {c} cow(s)",
    "Enter your guess: {guess}\nYou have {b} bulls and {c} cows. Try again!",
    "Enter a 4-digit number: {guess}\n{b} bulls\n{c} cows",
    "Attempt {n}/10: {guess}\nBull(s): {b} | Cow(s): {c}",
    "Your guess #{n}: {guess}\n{c} cows, {b} bulls",
    "{guess}: {b} bull(s), {c} cow(s)",
    "{guess} {b} Bull (s) {c} Cow (s)",
    "{guess} {b} bull[s] {c} cow[s]",
    "{guess} {b} bull/s, {c} cow/s",
    "{guess} {b} bull's {c} cow's",
    "{guess} : {b} taureau(x), {c} vache(s)",
    "{guess} +{b}-{c}",
    "{guess} −{c} +{b}",
    "{n}) {guess} - +{b}, -{c}",
    "{guess} (+ {b} / - {c})",
    "{guess} {b}+ {c}-",
    "{guess},+{b},-{c}",
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("variant", ON_PAPER)
def test_random_games_read_back_as_they_were_played(layout, variant):
    random, space = Random(layout), CodeSpace(variant)
    for _ in range(5):
        secret, *guesses = random.sample(space.everyday_codes(), 6)
        game = [(guess, score(secret, guess)) for guess in [*guesses, secret]]
        sheet = "\n".join(
            layout.format(n=number, guess=guess, b=clue.bulls, c=clue.cows)
            for number, (guess, clue) in enumerate(game, start=1)
        )
        assert turns(sheet) == game, sheet


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ("nothing", (0, 0)),
        ("0", (0, 0)),
        ("🐂🐄🐄", (1, 2)),
        ("Bull Cow", (1, 1)),
        ("Bulls: one, Cows: two", (1, 2)),
        ("2 cows (so close)", (0, 2)),
        ("Congratulations, you win!", (4, 0)),
        ("Bull", (4, 0)),
    ],
)
def test_short_clues_on_the_next_line(clue, expected):
    assert turns(f"5678\n1B\n1234\n{clue}") == [("5678", (1, 0)), ("1234", expected)]


def test_a_lost_turn_over_two_lines_is_one_turn():
    assert turns("1123\nlost turn\n1234\n1B") == [("1123", None), ("1234", (1, 0))]


@pytest.mark.parametrize(
    ("sheet", "line"),
    [
        ("1234\n5678\n1B", 1),
        ("1234\n1B\n2B\n5678\n1C", 3),
        ("1234 1B\n2C\n5678 1C", 2),
        ("1234 1B\n2C", 2),
        ("1234\n1B\nBulls: 0, Cows: 1", 3),
        ("1234 +1\n-2", 2),
        ("1123\n1B", 1),
        ("1. 1234\n2.\n3.", 1),
    ],
)
def test_a_guess_or_clue_with_no_partner_is_named(sheet, line):
    assert faulty_lines(sheet) == [line]


@pytest.mark.parametrize(
    ("clue", "expected"),
    [
        ("+2", (2, 0)),
        ("-2", (0, 2)),
        (": -2", (0, 2)),
        ("- -2", (0, 2)),
        ("2-", (0, 2)),
        ("0", (0, 0)),
        ("+0", (0, 0)),
        ("++-", (2, 1)),
        ("+ - -", (1, 2)),
        ("--", (0, 2)),
        ("+4 🎉", (4, 0)),
    ],
)
def test_plus_counts_bulls_and_minus_cows(clue, expected):
    assert turns(f"5678 +1 -1\n1234 {clue}")[1] == ("1234", expected)


def test_a_sheet_may_have_minuses_alone():
    assert turns("1234 -1\n5678 0\n9012 -2") == [
        ("1234", (0, 1)),
        ("5678", (0, 0)),
        ("9012", (0, 2)),
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        "5678 1B1C\n1234 -2",
        "5678 1B1C\n1234 --",
        "5678 +1\n1234 - 2",
        "5678 +1\n1234 -",
        "5678 +1\n1234 2",
        "5678 +1\n1234 +1 +2",
        "5678 +1\n1234 -1 -2",
        "5678 +1\n1234 - 1 +2",
        "5678 +1\n1234 +1 - 2 bulls",
        "5678 1B\n1234-2+1",
        "5678 1B\n1234 cow(s)",
    ],
)
def test_a_sign_or_plural_that_could_mean_two_things_is_named(sheet):
    assert faulty_lines(sheet) == [2]


@pytest.mark.parametrize(
    ("sheet", "line"),
    [
        ("Ann: 1234 1B\nBen: 5678 2C", 2),
        ("Ann guessed 1234: 1B\nThen Ben guessed 5678: 2C", 2),
        ("Player,Guess,Result\nAnn,1234,1B\nBen,5678,2C", 3),
        ("Game,Guess,Result\n1,1234,1B\n2,5678,2C", 3),
        ("Guess,Secret,Result\n1234,7305,1C\n5678,4271,1B", 3),
        ("1234 1B\nGame 2\n5678 2C", 2),
        ("Name: Ann\n1234 1B\nName: Ben\n5678 2C", 3),
        ("1. 1234 1B\n1. 5678 1B\n2. 9012 1B\n2. 3456 1B", 2),
        ("1234 1C\n7305 4B\n\n5678 2C", 4),
        ("1234 1C\n7305 4B\n5678 1B\n4271 4B", 3),
    ],
)
def test_a_second_player_or_game_gets_no_verdict(sheet, line):
    with pytest.raises(UnreadableSheet, match=f"^Line {line},.*second game or player"):
        read_sheet(sheet)


def test_one_player_may_tell_the_story_of_a_game():
    sheet = "First guess: 1234 1C\nThen I tried 5670 and got 3 cows\nLast guess: 7305 4B"
    assert check_sheet(read_sheet(sheet, secret="7305")).is_sound


@pytest.mark.parametrize(
    "line",
    ["code 🐂🐄", "Guess: seal 🐂🐄", "word: one bull, one cow", "c r a b 1:1", "type -> 1/1"],
)
def test_a_turn_in_a_word_game_is_never_taken_for_headings(line):
    assert [clue for _, clue in turns(f"fish 1B\n{line}")] == [(1, 0), (1, 1)]


@pytest.mark.parametrize("title", ["Date: 2026", "Guess the secret number: results", "Word|🐂|🐄"])
def test_a_title_is_never_taken_for_a_turn(title):
    assert turns(f"{title}\nTurn 1: 1234 -> 🐂") == [("1234", (1, 0))]


@pytest.mark.parametrize(
    ("sheet", "secret", "message"),
    [
        ("a" + "\u0301\u0316" * 80_000, "", "over 64 KB"),
        ("a" + "\u0301\u0316" * 15_000, "", "too long"),
        ("1234 1B", "a" + "\u0301\u0316" * 80_000, "different digits"),
    ],
    ids=["sheet", "line", "secret"],
)
def test_length_is_checked_before_any_normalising(sheet, secret, message, monkeypatch):
    lengths, normalize = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    with pytest.raises(UnreadableSheet, match=message):
        read_sheet(sheet, secret=secret)
    assert max(lengths) <= 500


def test_clues_alone_are_not_a_word_game():
    with pytest.raises(UnreadableSheet):
        read_sheet("1 cow(s)\n2 cow(s)")
