from functools import partial

import pytest

from schools.models import Homework, Piece
from tests.races import at_once
from tests.schools.homework.helpers import open_next, set_work


@pytest.mark.django_db(transaction=True)
def test_two_presses_of_start_open_one_puzzle_or_game(class_4b, amara):
    for kind in (Homework.Kind.CRACK, Homework.Kind.GAMES):
        start = partial(open_next, work := set_work(class_4b, kind=kind), amara)
        assert at_once(start, start) == [Piece.objects.get(homework=work)] * 2
