"""Each kind of puzzle as homework: making one to store, and reading a pupil's press on it."""

from schools.homework.kinds.counting import Counting
from schools.homework.kinds.cracking import Cracking
from schools.homework.kinds.shapes import Sitting
from schools.homework.kinds.wrong_clue import WrongClue
from schools.models import Homework

KINDS: dict[str, type[Sitting]] = {
    Homework.Kind.CRACK: Cracking,
    Homework.Kind.WRONG_CLUE: WrongClue,
    Homework.Kind.COUNT: Counting,
}
