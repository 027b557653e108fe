from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zlib import crc32

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import public
from accounts.models import User
from games.models import Side
from games.models.options import VARIANT_NAMES
from games.rules import Fate
from games.views.board import is_htmx
from games.wording.codes import owed_in_words
from games.wording.sides import opponent_names
from lobby.models import Challenge

FINISHED_PER_PAGE = 10


@dataclass(frozen=True)
class Entry:
    """A game in a list. Like a picture, it holds no secret."""

    game_id: str
    opponent: str
    team: str
    variant: str
    label: str
    tone: str
    deadline: datetime | None
    finished_at: datetime | None


@public
@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "lobby/welcome.html")
    user = request.user
    live = list(Side.objects.played_by(user).live().select_related("game").by_urgency())
    offers = Challenge.objects.open(timezone.now()).filter(Q(challenger=user) | Q(invitee=user))
    challenges = list(offers.select_related("challenger", "invitee").order_by("-pk"))
    stamp = _stamp(live, challenges)
    if is_htmx(request) and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    context = {
        **_games(user, live, request.GET.get("page")),
        "challenges": [_offer(challenge, user) for challenge in challenges],
        "stamp": stamp,
    }
    return render(
        request, "lobby/home.html#update" if is_htmx(request) else "lobby/home.html", context
    )


def _stamp(live: list[Side], challenges: list[Challenge]) -> str:
    """Differs whenever the lists would."""
    state = [(side.pk, side.version) for side in live], [challenge.pk for challenge in challenges]
    return f"{crc32(repr(state).encode()):x}"


def _games(user: User, live: list[Side], page_number: str | None) -> dict[str, Any]:
    finished = (
        Side.objects.played_by(user)
        .filter(game__result__isnull=False)
        .select_related("game__result")
    )
    page = Paginator(finished.order_by("-game__finished_at", "-pk"), FINISHED_PER_PAGE).get_page(
        page_number
    )
    names = opponent_names([*live, *page], user)
    return {
        "my_turn": [_entry(side, names[side.pk]) for side in live if _is_to_move(side)],
        "waiting": [_entry(side, names[side.pk]) for side in live if not _is_to_move(side)],
        "finished": [_entry(side, names[side.pk]) for side in page],
        "page": page,
    }


def _offer(challenge: Challenge, user: User) -> dict[str, Any]:
    is_mine = challenge.challenger_id == user.pk
    return {
        "url": challenge.get_absolute_url(),
        "is_mine": is_mine,
        "name": challenge.addressee if is_mine else challenge.challenger.display_name,
        "variant": VARIANT_NAMES[challenge.variant],
        "expires_at": challenge.expires_at,
    }


def _is_to_move(side: Side) -> bool:
    return bool(side.owes) and side.game.is_running


def _entry(side: Side, opponent: str) -> Entry:
    label, tone = _badge(side)
    return Entry(
        game_id=side.game_id,
        opponent=opponent,
        team=side.team_name,
        variant=str(VARIANT_NAMES[side.game.variant]),
        label=label,
        tone=tone,
        deadline=side.deadline,
        finished_at=side.game.finished_at,
    )


def _badge(side: Side) -> tuple[str, str]:
    if side.game.result:
        return {
            Fate.WON: (_("Won"), "success"),
            Fate.DRAWN: (_("Drawn"), ""),
            Fate.LOST: (_("Lost"), "error"),
            Fate.NO_RESULT: (_("No result"), "quiet"),
        }[side.game.result.outcome.fate_of(side.place)]
    if not side.game.is_running:
        return _("Paused"), "quiet"
    if not side.owes:
        return _("Their turn"), "quiet"
    return _("Your team's turn") if side.is_team else owed_in_words(side.owes), "warning"
