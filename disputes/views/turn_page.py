"""What disputes add to the turn page: its parts, and the forms in them."""

from collections.abc import Iterator
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from accounts.models import User
from core.http import number_named
from disputes import clues
from disputes.models import Case, Kind
from disputes.models.cases import NOTE_LIMIT
from disputes.rules import Decision
from disputes.services import between_players, opening
from disputes.services.texts import OPENING_PRESETS, Words
from disputes.summaries import cases_of, summary_of
from games.hooks import Actor, Part
from games.models import Game, Side
from games.wording.sides import side_names


def parts(side: Side, viewer: User) -> Iterator[Part]:
    game = side.game
    if game.is_practice:
        return
    # Only a report can concern a live game that the server counts.
    cases = cases_of(game) if game.by_hand or game.reported or game.is_over else []
    too_late = opening.is_too_late_to_report(game, timezone.now())
    if cases or not too_late:
        yield Part("actions", "disputes/turn/record_link.html", {"has_cases": bool(cases)})
    if current := [case for case in cases if _is_news(case, side)]:
        names = side_names(game, viewer)
        summaries = [summary_of(case, names, side) for case in current]
        yield Part("top", "disputes/turn/cases.html", {"cases": summaries, **form_context(game)})
    if any(case.decision == Decision.REPLAY for case in cases):
        yield Part("ending", "disputes/turn/replay_link.html", {"game_id": game.follower.pk})
    if game.is_replay and not (side.secret or game.is_over):
        yield Part("top", "disputes/turn/new_secret.html", {"game_id": game.follows_id})
    if game.by_hand and not game.is_over:
        yield from _counting_parts(side, viewer, cases)


def form_context(game: Game) -> dict[str, Any]:
    return {"presets_only": game.presets_only, "note_limit": NOTE_LIMIT}


def _is_news(case: Case, side: Side) -> bool:
    """A ruling stays at the top until the side has guessed again, and for good at the end."""
    if not case.closed_at:
        return True
    guessed_since = any(
        turn.seat == side.seat and turn.made_at > case.closed_at for turn in side.game.turns
    )
    return bool(case.decision) and not guessed_since


def _counting_parts(side: Side, viewer: User, cases: list[Case]) -> Iterator[Part]:
    game = side.game
    speaks = side.spokesperson_id == viewer.pk
    in_dispute = any(case.is_open and case.is_dispute for case in cases)
    may_ask = not in_dispute and opening.questions_left(side, cases) > 0
    context = {
        "numbers": [turn.number for turn in opening.open_to_question(side)] if may_ask else [],
        "presets": OPENING_PRESETS[Kind.QUESTION],
        **form_context(game),
    }
    if not in_dispute and clues.fits_no_code(side):
        yield Part("top", "disputes/turn/no_code_fits.html", context)
    if not speaks:
        return
    if between_players.replay_on_offer(side):
        yield Part("top", "disputes/turn/casual_offer.html", {})
    yield Part("clue_received", "disputes/turn/question.html", context)
    given = [turn.number for turn in clues.hand_counts(side.opponent)]
    yield Part("clue_given", "disputes/turn/own_up.html", {"numbers": given})


def words_in(post: QueryDict) -> Words:
    return Words(post.get("preset", ""), post.get("note", ""))


def take_answer(post: QueryDict, actor: Actor) -> Game:
    return opening.answer(case_id=number_named(post, "case"), words=words_in(post), **actor)


def _take_question(post: QueryDict, actor: Actor) -> Game:
    return opening.question(number=_clue_named(post), words=words_in(post), **actor)


def _take_owning_up(post: QueryDict, actor: Actor) -> Game:
    return between_players.own_up(number=_clue_named(post), **actor)


def _take_replay(post: QueryDict, actor: Actor) -> Game:
    return between_players.choose_replay(number=number_named(post, "turn"), **actor)


def _clue_named(post: QueryDict) -> int | None:
    return None if post.get("clue") == "all" else number_named(post, "clue")


FORMS = {
    "question": _take_question,
    "answer": take_answer,
    "own_up": _take_owning_up,
    "casual_replay": _take_replay,
}
