"""Showing the board, whole or as the fragment that htmx swaps in."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest
from accounts.models import User
from accounts.topics import affairs_of
from core.errors import Refused, Stale
from core.http import is_htmx
from core.live import watches
from core.live.watches import Watch
from games import hooks
from games.errors import NotPlaying
from games.models import Game, Member, Side
from games.models.sides import PAD_NOTES_LIMIT, games_to_move_in
from games.pictures import picture_of, side_seen_by
from games.services.pad import pad_is_locked, pad_seen_by, pad_takes_notes
from games.wording import status
from games.wording.codes import ask_for_code

PAGE = "games/game.html"
SCREEN = "board"


@dataclass(frozen=True)
class RefusedForm:
    """A refused action. `form` says which form should show the message."""

    form: str
    message: str
    confirm_guess: str = ""

    def __bool__(self) -> bool:
        return bool(self.message)


NO_PROBLEM = RefusedForm("", "")


def visible_side(request: SignedInRequest, game_id: str) -> Side:
    try:
        return side_seen_by(request.user, game_id)
    except NotPlaying:
        raise turned_away(request.user, game_id) from None


def turned_away(viewer: User, game_id: str) -> Exception:
    """Someone who has left the team is told so. Nobody else learns that the game exists."""
    if not Member.objects.filter(game_id=game_id, user=viewer).exists():
        return Http404()
    return PermissionDenied(
        _("You are no longer in this team. You can look at this game again when it has ended.")
    )


def look(
    request: SignedInRequest, game_id: str, problem: RefusedForm = NO_PROBLEM, code: int = 200
) -> HttpResponse:
    watch = _watch(request, game_id)
    return _show(request, visible_side(request, game_id), watch, problem, code)


def act(
    request: SignedInRequest, game_id: str, form: str, service: Callable[[], Game]
) -> HttpResponse:
    """Run one action and answer with the board. Upper apps' forms on the page use this too."""
    watch = _watch(request, game_id) if is_htmx(request) else None
    try:
        game = service()
    except NotPlaying:
        raise turned_away(request.user, game_id) from None
    except Stale as stale:
        if not watch:
            messages.info(request, stale.message)
            return redirect("games:game", game_id)
        return look(request, game_id, RefusedForm("stale", stale.message), 409)
    except Refused as refusal:
        problem = RefusedForm(form, refusal.message, getattr(refusal, "guess", ""))
        return look(request, game_id, problem, 422 if watch else 200)
    side = game.side_of(request.user)
    if watch and side and game.pk == game_id:
        response = _show(request, side, watch.including(side.announced))
        response["Content-Location"] = request.path  # Where a second press finds this board.
        return response
    return redirect(game)


def is_waiting(player: User, game_id: str) -> bool:
    """The game goes on, and it is not this player alone who holds it up."""
    sides = Side.objects.live().filter(game_id=game_id)
    awaited = list(sides.to_move().values_list("spokesperson", flat=True))
    return awaited != [player.pk] and sides.exists()


def _watch(request: SignedInRequest, game_id: str) -> Watch:
    """Not this game alone: the page counts, and leads to, the others that wait for them."""
    topic = affairs_of(request.user.pk)
    return watches.watch(request, topic, screen=SCREEN, screen_key=game_id)


def _show(
    request: SignedInRequest,
    side: Side,
    watch: Watch,
    problem: RefusedForm = NO_PROBLEM,
    code: int = 200,
) -> HttpResponse:
    template = f"{PAGE}#update" if is_htmx(request) else PAGE
    context = _context(request, side, problem) | {"watch": watch}
    response = render(request, template, context, status=code)
    response["Cache-Control"] = "no-store, private"
    return response


def _context(request: SignedInRequest, side: Side, problem: RefusedForm) -> dict[str, Any]:
    picture = picture_of(side, request.user, timezone.now())
    parts = defaultdict(list)
    for parts_for in hooks.page_parts:
        for part in parts_for(side, request.user):
            parts[part.slot].append(part)
    my_turn = games_to_move_in(request.user)
    # Their own clock of minutes could start, and run out, while they were at another board.
    must_stay = side.opponent.counts_minutes and not side.game.own_pace
    elsewhere = [] if must_stay else [other for other in my_turn if other != side.game_id]
    return {
        "picture": picture,
        "status": status.status(picture),
        "situation": status.situation(picture),
        "news": status.news(picture),
        "code_hint": ask_for_code(picture.space),
        "pad": _pad(request, side, problem),
        # A name that a template fails to find costs ten times one that it finds empty.
        "parts": parts,
        "problem": problem,
        "typed": request.POST if problem else defaultdict(str),
        "my_turn_count": len(my_turn),
        "next_game_id": next(iter(elsewhere), None),
    }


def _pad(request: SignedInRequest, side: Side, problem: RefusedForm) -> dict[str, Any]:
    marks, notes = pad_seen_by(side, request.user)
    is_over, takes_notes = side.game.is_over, pad_takes_notes(side)
    shows_notes = bool(notes) or (takes_notes and not is_over)
    problem_is_in = ""
    if problem and request.POST.get("form") == "pad":
        problem_is_in = "notes" if shows_notes and "mark" not in request.POST else "marks"
    return {
        "marks": marks,
        "notes": notes,
        "notes_limit": PAD_NOTES_LIMIT,
        "takes_notes": takes_notes,
        "shows_notes": shows_notes,
        "is_locked": pad_is_locked(side),
        "is_over": is_over,
        "problem_is_in": problem_is_in,
    }
