"""Homework that is games against the computer. They are practice games under another origin."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.live.changes import announce
from games.hooks import Part
from games.models import Game, Side
from games.practice.services import start_practice
from games.rules import Options, Variant
from games.solver import Level
from schools.access import pupil_of
from schools.homework.standings import standing_in
from schools.homework.sticking import SKILL_IN_A_GAME, HintTaken
from schools.models import Homework, Piece
from schools.topics import homework_in

ORIGIN = "homework"
COMPUTER_AT = {1: Level.EASY, 2: Level.MEDIUM, 3: Level.PERFECT}
LEVEL_NAMES = {
    1: _("The computer forgets most clues"),
    2: _("The computer forgets some clues"),
    3: _("The computer never slips"),
}


def start(homework: Homework, player: User, now: datetime) -> Game:
    return start_practice(
        player=player,
        options=Options(variant=Variant(homework.variant)),
        level=COMPUTER_AT[homework.level],
        moves_first=True,
        origin=ORIGIN,
        now=now,
    )


def show_result(game: Game, now: datetime) -> None:
    """Whether it counts is read from the game, so the teacher's page need only hear of it."""
    if game.origin == ORIGIN:
        schools = Piece.objects.filter(game=game).values_list("homework__school_class__school")
        announce(*(homework_in(school_id) for (school_id,) in schools))


def note_hint(side: Side, step: int) -> None:
    """Looking at the same hint again adds nothing."""
    if side.game.origin != ORIGIN:
        return
    hint = HintTaken(skill=SKILL_IN_A_GAME[step], clues=[], turn=side.next_turn_number)
    with transaction.atomic():
        piece = Piece.objects.select_for_update().filter(game=side.game).first()
        if piece and hint not in piece.hints:
            piece.hints.append(hint)
            piece.save(update_fields=["hints"])
            announce(homework_in(piece.homework.school_class.school_id))


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    """Once it is over: whether it counted, and the way on."""
    if not (side.game.origin == ORIGIN and side.game.is_over):
        return
    piece, pupil = Piece.objects.filter(game=side.game).first(), pupil_of(viewer)
    if piece and pupil and (standing := standing_in(piece.homework_id, pupil, timezone.now())):
        context = {"standing": standing, "counted": bool(piece.done_at)}
        yield Part("ending", "schools/homework/after_game.html", context)
