import pytest

from games.rules import CodeSpace, NotACode, Variant
from games.wording.codes import explain_flaw

CLASSIC = CodeSpace()
WITH_ZERO = CodeSpace(leading_zero=True)
FIVE = CodeSpace(Variant.FIVE_DIGITS)
WORDS = CodeSpace(Variant.WORDS, blocked_words=frozenset({"able"}))


@pytest.mark.parametrize(
    ("space", "count"),
    [
        (CLASSIC, 4536),
        (WITH_ZERO, 5040),
        (FIVE, 27216),
        (CodeSpace(Variant.FIVE_DIGITS, True), 30240),
        (WORDS, 2561),
    ],
)
def test_each_variant_has_its_number_of_codes(space, count):
    assert len(set(space.codes())) == count


def test_every_word_that_can_be_picked_is_a_code():
    assert [WORDS.read(word) for word in WORDS.everyday_codes()] == list(WORDS.everyday_codes())


@pytest.mark.parametrize(
    ("space", "typed", "code"),
    [
        (CLASSIC, " 1 2 3 4 ", "1234"),
        (CLASSIC, "1-2-3-4", "1234"),
        (CLASSIC, "１２３４", "1234"),
        (CLASSIC, "١٢٣٤", "1234"),
        (CLASSIC, "1,2,3,4.", "1234"),
        (CLASSIC, "\u200b12\xa034\n", "1234"),
        (WITH_ZERO, "0123", "0123"),
        (WORDS, "Bear", "bear"),
        (WORDS, "B E A R", "bear"),
    ],
)
def test_codes_are_read_as_people_type_them(space, typed, code):
    assert space.read(typed) == code


@pytest.mark.parametrize(
    ("space", "typed", "message"),
    [
        (CLASSIC, " ", "The box is empty. Pick four different digits."),
        (CLASSIC, "123", "That is 3 digits. Pick four different digits."),
        (FIVE, "1234", "That is 4 digits. Pick five different digits."),
        (CLASSIC, "12o4", "“o” is not a digit. Pick four different digits."),
        (CLASSIC, "1334", "You used 3 twice. Pick four different digits."),
        (CLASSIC, "3334", "You used 3 more than once. Pick four different digits."),
        (CLASSIC, "0123", "In this game a code cannot start with 0. Put another digit first."),
        (
            WORDS,
            "café",
            "“é” is not a letter from a to z. Pick a word with four different letters.",
        ),
        (WORDS, "qzxv", "“qzxv” is not in our word list. Try another word."),
        (WORDS, "able", "“able” is not in our word list. Try another word."),
    ],
)
def test_what_is_not_a_code_is_explained(space, typed, message):
    with pytest.raises(NotACode) as refusal:
        space.read(typed)

    assert explain_flaw(refusal.value, space) == message
