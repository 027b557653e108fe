"""A bookmark or a printed sheet holds only an address, from which its puzzles are made again.

If a test here fails, a change has given old addresses new puzzles. Leave these values alone: undo
the change, or give the new maker addresses of its own.
"""

import json
from zlib import crc32

import pytest

from games.rules import CodeSpace, Variant
from puzzles.kinds import Kind
from puzzles.worksheets.sets import RISING, SheetSet

LABELS = {
    "three_pictures": [
        "1A-632 1B-318 1C-755 1D-551",
        "1A-701 1B-999 1C-533 1D-820",
        "1A-745 1B-320 1C-332 1D-925",
    ],
    "four_pictures": [
        "1A-785 1B-300 1C-161 1D-557",
        "1A-716 1B-644 1C-689 1D-779",
        "1A-458 1B-971 1C-293 1D-916",
    ],
    "three_digits": [
        "1A-122 1B-553 1C-575 1D-775",
        "1A-439 1B-697 1C-789 1D-388",
        "1A-523 1B-779 1C-620 1D-094",
    ],
    "classic": [
        "1A-267 1B-371 1C-554 1D-336",
        "1A-076 1B-214 1C-981 1D-285",
        "1A-507 1B-511 1C-238 1D-533",
    ],
    "five_digits": [
        "1A-299 1B-603 1C-784 1D-847",
        "1A-293 1B-825 1C-176 1D-787",
        "1A-575 1B-026 1C-533 1D-875",
    ],
    "words": [
        "1A-995 1B-040 1C-378 1D-023",
        "1A-756 1B-620 1C-521 1D-755",
        "1A-319 1B-086 1C-939 1D-541",
    ],
}


@pytest.mark.parametrize("variant", Variant)
def test_a_set_of_sheets_keeps_its_puzzles(variant):
    sets = [
        SheetSet(kind, CodeSpace(variant), RISING, per_sheet=6, copies=4, versions=4, number=1)
        for kind in Kind
    ]
    labels = [" ".join(sheet.label for sheet in each.different_sheets()) for each in sets]
    assert labels == LABELS[variant]


def test_word_puzzles_are_drawn_from_the_same_words():
    assert crc32(json.dumps(CodeSpace(Variant.WORDS).everyday_codes()).encode()) == 3495968000


@pytest.mark.django_db
def test_a_puzzles_address_keeps_its_puzzle(client):
    crack, wrong, count = (
        client.get(f"/puzzles/{path}/").context["part"]
        for path in ("crack/classic/2/1", "wrong-clue/classic/2/5", "count/classic/1")
    )
    assert [guess for guess, _clue in crack.puzzle.clues] == ["1046", "6712", "5071", "5031"]
    assert [guess for guess, _clue in wrong.puzzle.clues] == ["5384", "4835", "8354", "9285"]
    assert (count.question.secret, count.question.guess) == ("6427", "1590")
