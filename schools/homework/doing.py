"""What a pupil does: opening their next puzzle or game, and pressing on a puzzle."""

from collections import defaultdict
from datetime import datetime
from secrets import token_hex

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.topics import affairs_of
from core.errors import Refused, Stale
from core.live.changes import announce
from games.rules import CodeSpace, Variant
from games.solver.puzzles import NoPuzzle
from schools.homework import games
from schools.homework.kinds import KINDS
from schools.homework.kinds.shapes import Press, Stored, codes_in
from schools.homework.standings import Standing, standing_in
from schools.models import Homework, Piece, Pupil, School
from schools.topics import homework_in

DRAWS = 30  # Each takes a few milliseconds, and the first nearly always does.
MOST_WRONG_ANSWERS = 30  # Kept for one puzzle. A pupil may go on trying.


def space_of(homework: Homework, school: School) -> CodeSpace:
    return CodeSpace(Variant(homework.variant), blocked_words=frozenset(school.blocked_words))


def is_spoilt(piece: Piece, school: School) -> bool:
    """The school has blocked one of its words since it was made, so another takes its place."""
    if not (piece.puzzle and piece.homework.space.is_words):
        return False
    return not codes_in(piece.puzzle).isdisjoint(school.blocked_words)


def next_piece(*, homework_id: int, pupil: Pupil, now: datetime) -> Piece | None:
    """The one that they have open, or else a new one. None once the homework is done."""
    standing = standing_or_refusal(homework_id, pupil, now)
    # Before the transaction, since on SQLite every other writer would wait for the maker.
    is_wanted = not (standing.homework.is_games or standing.finished_at or _in_hand(standing))
    puzzle = _make_puzzle(standing) if is_wanted else None
    with transaction.atomic():
        standing = _hold(homework_id, pupil, now)
        if standing.finished_at:
            return None
        if piece := _in_hand(standing):
            return piece
        homework = standing.homework
        if standing.open_piece:
            standing.open_piece.delete()
        _show(pupil)
        piece = Piece(homework=homework, user_id=pupil.pk, opened_at=now)
        if homework.is_games:
            piece.game = games.start(homework, pupil.user, now)
        else:  # Another tab may have solved the open one meanwhile.
            piece.puzzle = puzzle or _make_puzzle(standing)
        piece.save()
        return piece


@transaction.atomic
def note_press(*, piece: Piece, pupil: Pupil, press: Press, now: datetime) -> Piece:
    """Gives the piece as it now is. A repeated press, or one after the answer, adds nothing."""
    standing = _hold(piece.homework_id, pupil, now)
    if not (fresh := next((each for each in standing.pieces if each == piece), None)):
        raise Stale(_("That puzzle has gone. Carry on with the next."))
    if fresh.solved_at:
        return fresh
    if press.wrong_answer and press.wrong_answer not in fresh.wrong_answers:
        fresh.wrong_answers = [*fresh.wrong_answers, press.wrong_answer][:MOST_WRONG_ANSWERS]
    fresh.hints += press.hints[len(fresh.hints) :]
    fresh.solved_at = now if press.is_right else None
    fresh.save(update_fields=["wrong_answers", "hints", "solved_at"])
    _show(pupil)
    return fresh


def standing_or_refusal(homework_id: int, pupil: Pupil, now: datetime) -> Standing:
    if not (standing := standing_in(homework_id, pupil, now)):
        raise Stale(_("You do not have to do that homework now."))
    return standing


def _hold(homework_id: int, pupil: Pupil, now: datetime) -> Standing:
    """Two tabs take turns, with each other and with a merge or an erasure."""
    user = User.objects.select_for_update(no_key=True).filter(pk=pupil.pk).first()
    if not (user and user.is_active):
        raise Refused(_("This card no longer works. Ask your teacher."))
    return standing_or_refusal(homework_id, pupil, now)


def _in_hand(standing: Standing) -> Piece | None:
    piece = standing.open_piece
    return None if piece and is_spoilt(piece, standing.school) else piece


def _make_puzzle(standing: Standing) -> Stored:
    homework, kind = standing.homework, KINDS[standing.homework.kind]
    taken = _answers_in_sight(standing)
    for _draw in range(DRAWS):
        try:
            puzzle = kind.make(space_of(homework, standing.school), homework.level, token_hex())
        except NoPuzzle:
            text = _("Your school has blocked too many words to make this. Tell your teacher.")
            raise Refused(text) from None
        if puzzle["secret"] not in taken:
            break
    return puzzle


def _answers_in_sight(standing: Standing) -> set[str]:
    """The pupil's own, and each classmate's latest and the one with the same number.

    Not all that the class has had, since three pictures have only 120 codes.
    """
    answers = defaultdict(list)
    for piece in standing.homework.pieces.all():
        answers[piece.user_id].append(piece.puzzle["secret"])
    in_sight = set(answers[standing.pupil.pk])
    for theirs in answers.values():
        in_sight.update(theirs[-1:], theirs[standing.done : standing.done + 1])
    return in_sight


def _show(pupil: Pupil) -> None:
    announce(homework_in(pupil.school_id), affairs_of(pupil.pk))
