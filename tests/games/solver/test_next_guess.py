import subprocess
import sys

import pytest

from games.solver import BadHistory, NoCodeFits, next_guess
from tests.games.solver.playing import history_of


def test_opens_with_1234():
    assert next_guess([]) == "1234"


def test_plain_tuples_and_lists_give_the_same_guess_every_time():
    assert next_guess([("1023", (0, 2))]) == next_guess([["1023", [0, 2]]])


def test_off_the_tree_it_names_the_only_code_left():
    assert next_guess(history_of("4271", ["1023", "4567", "4217", "8901"])) == "4271"


def test_after_a_crack_it_names_the_secret():
    assert next_guess([("1234", (4, 0))]) == "1234"


def test_contradictory_clues_name_the_turn_where_no_code_fits():
    with pytest.raises(NoCodeFits, match="up to turn 2"):
        next_guess([("1234", (0, 0)), ("5678", (0, 0)), ("1290", (0, 2))])


@pytest.mark.parametrize(
    ("history", "message"),
    [
        (None, "A history is a list"),
        ("1234", "A history is a list"),
        (["1234"], "Turn 1 must be"),
        ([("1234", 1, 2)], "Turn 1 must be"),
        ([("1234", ("1", "2"))], "whole numbers"),
        ([("1234", (1.5, 0))], "whole numbers"),
        ([(1234, (1, 2))], "must be a string"),
        ([("1234", (0, 1)), ("1123", (0, 1))], "Turn 2: '1123' is not a code .repeated symbol"),
        ([("0123", (0, 1))], "leading zero"),
        ([("12345", (0, 1))], "wrong length"),
        ([("1234", (3, 1))], "no guess can get the clue .3, 1"),
        ([("1234", (-1, 2))], "no guess can get"),
    ],
)
def test_a_malformed_history_says_what_is_wrong(history, message):
    with pytest.raises(BadHistory, match=message):
        next_guess(history)


def test_importing_the_solver_loads_neither_numpy_nor_django():
    script = "import sys, games.solver.findings; print({'numpy', 'django'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
