import pytest

from puzzles.sheets import UnreadableSheet, read_sheet


def turns(content, **options):
    return [(turn.guess, turn.clue) for turn in read_sheet(content, **options).turns]


def faulty_lines(content, **options):
    with pytest.raises(UnreadableSheet) as caught:
        read_sheet(content, **options)
    return [problem.line.number for problem in caught.value.problems]
