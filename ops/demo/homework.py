"""Homework that a class is part-way through, and a challenge between two of its pupils."""

from datetime import datetime, timedelta
from random import Random

from django.http import QueryDict
from django.urls import reverse

from games.rules import Variant
from games.services import moves
from lobby.classmates import services as classmates
from ops.demo.people import Person
from ops.demo.playing import Board
from schools.homework import doing, setting
from schools.homework.kinds import KINDS
from schools.models import Homework, Piece, Pupil

DAY = timedelta(days=1)
# What each of the first few pupils presses before the right answer, a puzzle at a time.
HINT, WRONG = "hint", "wrong"
SITTINGS: list[list[list[str]]] = [
    [[], [], []],
    [[WRONG], [HINT, HINT], []],
    [[HINT, HINT, WRONG]],
    [[], [WRONG, HINT, HINT]],
]


def add_to(people: list[Person], now: datetime) -> None:
    person = next(each for each in people if each.user.is_pupil)
    pupil = Pupil.objects.get(user=person.user)
    school_class, then = pupil.school_class, now - DAY
    others = list(school_class.pupils.exclude(pk=pupil.pk))

    def set_work(kind: Homework.Kind, count: int, pupils: list[Pupil] | None) -> Homework:
        return setting.set_homework(
            school_class=school_class,
            pupils=pupils,
            kind=kind,
            variant=Variant.THREE_DIGITS,
            level=1,
            count=count,
            due_on=setting.usual_due_date(pupil.school, then),
            now=then,
        )

    puzzles = set_work(Homework.Kind.CRACK, 3, None)
    for other, sitting in zip(others, SITTINGS, strict=False):
        for presses in sitting:
            _solve(_next(puzzles, other, then), other, presses, then)

    game_id = _next(set_work(Homework.Kind.GAMES, 1, others[:2]), others[0], then).game_id
    board = Board(str(game_id), then)
    moves.lock_secret(game_id=board.game_id, player=others[0].user, text="472", now=then)
    board.play_out(Random(1))

    classmates.allow(school_class=school_class, is_allowed=True, now=then)
    classmates.challenge(pupil=others[0], classmate=pupil, variant=Variant.FOUR_PICTURES, now=now)

    teacher = next(each for each in people if pupil.school.is_led_by(each.user))
    teacher.pages["Who has done the homework"] = puzzles.get_absolute_url()
    person.pages["Their homework, and a challenge"] = reverse("lobby:home")


def _next(homework: Homework, pupil: Pupil, now: datetime) -> Piece:
    piece = doing.next_piece(homework_id=homework.pk, pupil=pupil, now=now)
    assert piece, "No sitting is longer than the homework."
    return piece


def _solve(piece: Piece, pupil: Pupil, presses: list[str], now: datetime) -> None:
    secret = piece.puzzle["secret"]
    for kind in [*presses, ""]:
        if kind == HINT:
            post = QueryDict(f"hint={len(piece.hints) + 1}")
        else:
            post = QueryDict(f"answer={secret[0] + secret[:0:-1] if kind == WRONG else secret}")
        press = KINDS[piece.homework.kind](piece.puzzle, piece.homework.space, post).press()
        piece = doing.note_press(piece=piece, pupil=pupil, press=press, now=now)
