import pytest

from games.rules import CodeSpace, Variant
from games.rules.written_moves import asks_to_pick, count_in, guess_in


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("1234", "1234"),
        (" 1 2 3 4. ", "1234"),
        ("*1234*", "1234"),
        ("“1234”?", "1234"),
        ("Guess: 1234!", "1234"),
        ("My guess is 1234", "1234"),
        ("\u200e١٢٣٤", "1234"),
        ("1123", "1123"),
        ("123", "123"),
        ("", None),
        ("Thanks!", None),
        ("Away until 2027", None),
        ("ext. 1234", None),
        ("1234 or 5678", None),
        ("> 1234", None),
    ],
)
def test_a_guess_of_digits(line, guess):
    assert guess_in(line, CodeSpace()) == guess


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("Lamp.", "lamp"),
        ("L A M P", "lamp"),
        ("guess lamp", "lamp"),
        ("pick", "pick"),
        ("Thanks", None),
        ("a bit", None),
        ("Oh, no", None),
        ("1234", None),
    ],
)
def test_a_guess_of_a_word(line, guess):
    assert guess_in(line, CodeSpace(Variant.WORDS)) == guess


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("1 bull 2 cows", (1, 2)),
        ("1 2", (1, 2)),
        ("0, 0", (0, 0)),
        ("1B2C", (1, 2)),
        ("2 cows and 1 bull.", (1, 2)),
        ("No bulls, two cows", (0, 2)),
        ("a bull and a cow", (1, 1)),
        ("Bulls: 1, cows: 2", (1, 2)),
        ("3 cows", (0, 3)),
        ("1 bull 2 bulls", None),
        ("1 bull 2", None),
        ("1 2 5678", None),
        ("12", None),
        ("1234", None),
        ("11 2", None),
        ("ab", None),
        ("", None),
    ],
)
def test_a_count(line, count):
    assert count_in(line) == count


def test_pick_stands_alone():
    assert all(map(asks_to_pick, ["pick", "“Pick”", "Pick for me, please."]))
    assert not any(map(asks_to_pick, ["", "I pick 1234", "pick 1234", "don't pick"]))


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("duck boat frog", "dbf"),
        ("My guess is Duck, Boat and Frog!", "dbf"),
        ("duck duck frog", "ddf"),
        ("bad", None),
        ("Deb", None),
        ("d b f", None),
        ("duck boat fab", None),
        ("Sent from Apple Mail", None),
    ],
)
def test_a_guess_of_pictures_is_their_names(line, guess):
    assert guess_in(line, CodeSpace(Variant.THREE_PICTURES)) == guess


@pytest.mark.parametrize("line", ["214", "2 1 4.", "2-1-4", "*214*", "I guess 214"])
def test_a_guess_of_three_digits(line):
    assert guess_in(line, CodeSpace(Variant.THREE_DIGITS)) == "214"


@pytest.mark.parametrize(
    "line", ["x214", "Ext. 214", "(214)", "#214", "*214", "-214", "9.30", "1/12", "2-14", "2 14"]
)
def test_an_extension_a_time_or_a_date_is_not_three_digits(line):
    assert guess_in(line, CodeSpace(Variant.THREE_DIGITS)) is None
