"""A pupil's homework, for "download my data" and erasure."""

from datetime import datetime
from typing import Any

from accounts.models import User
from core.live.changes import announce
from games.rules import CodeSpace
from games.wording.codes import code_in_words
from schools.access import pupil_of
from schools.models import Homework, Piece
from schools.topics import homework_in


def export(user: User) -> dict[str, Any]:
    if not user.is_pupil:
        return {}
    return {
        "homework": [
            {
                "id": work.pk,
                "class": work.school_class.name,
                **{name: getattr(work, name) for name in ("kind", "variant", "level", "count")},
                "due_on": work.due_on.isoformat(),
                "withdrawn": bool(work.withdrawn_at),
            }
            for work in Homework.objects.filter(pupils=user.pk).select_related("school_class")
        ],
        "homework_pieces": [
            _piece(piece) for piece in Piece.objects.filter(user=user).select_related("homework")
        ],
    }


def erase(user: User, now: datetime) -> None:
    """Their games stay, nameless, as all games do."""
    if pupil := pupil_of(user):
        Piece.objects.filter(user=user).delete()
        announce(homework_in(pupil.school_id))


def _piece(piece: Piece) -> dict[str, Any]:
    space = piece.homework.space
    return {
        "homework": piece.homework_id,
        "opened_at": piece.opened_at.isoformat(),
        "game": piece.game_id,
        # It holds its answer.
        "puzzle": _in_words(piece.puzzle, space) if piece.solved_at else None,
        "wrong_answers": _in_words(piece.wrong_answers, space),
        "hints": piece.hints,
        "solved_at": piece.solved_at and piece.solved_at.isoformat(),
    }


def _in_words(stored: object, space: CodeSpace) -> object:
    """Every code in it by name, since pictures are stored as letters."""
    if isinstance(stored, dict):
        return {key: _in_words(value, space) for key, value in stored.items()}
    if isinstance(stored, list):
        return [_in_words(each, space) for each in stored]
    if isinstance(stored, str) and set(stored) <= set(space.alphabet):
        return code_in_words(stored, space)
    return stored
