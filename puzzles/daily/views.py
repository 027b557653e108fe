from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import time_zones
from accounts.access import SignedInRequest, no_pupils, public
from core import limits
from core.errors import Refused
from core.http import is_htmx
from core.refusals import refusal_as_message
from games.practice.trial import SPACE
from presses.exemptions import repeatable
from puzzles.daily import carrying_over, services
from puzzles.daily.page import page_context
from puzzles.daily.players import Player, Visitor, cookie_name, games_of
from puzzles.models import DailyGame

LONGEST_TYPING = 20


@repeatable
@public
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    player, now = _player(request), timezone.now()
    if request.method != "POST":
        return _show(request, player, now)
    try:
        game = _play(request, player, now)
    except Refused as refusal:
        return _show(request, player, now, refusal=refusal)
    if game.is_over(now):
        # Once its day has passed, the puzzle's own address shows the next one.
        is_today = now < game.day_ends_at
        response = _go_to(request, request.path if is_today else game.get_absolute_url())
    else:
        response = _show(request, player, now) if is_htmx(request) else redirect("puzzles:daily")
    if isinstance(player, Visitor):
        player.remember(response)
    return response


@public
@require_safe
@never_cache
def result(request: HttpRequest, day: str) -> HttpResponse:
    """The reader's own game of that date. Anyone else who is sent the link gets today's puzzle."""
    player, now = _player(request), timezone.now()
    for game in games_of(player):
        if game.secret_id.isoformat() == day and game.is_over(now):
            return _show(request, player, now, chosen=game)
    return redirect("puzzles:daily")


@no_pupils
@require_POST
def carry_over(request: SignedInRequest) -> HttpResponse:
    if "mine" not in request.POST:
        carrying_over.decline(request)
        return redirect("puzzles:daily")
    with refusal_as_message(request):
        carrying_over.accept(request, request.user)
        messages.success(request, _("Those puzzles are now part of your account."))
    return redirect("puzzles:daily")


@public
@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """For a visitor who is leaving a shared device, or finds the last person's puzzles on it."""
    games_of(Visitor.at(request)).delete()
    response = redirect("puzzles:daily")
    response.delete_cookie(cookie_name(), samesite="Lax")
    return response


def _player(request: HttpRequest) -> Player:
    if request.user.is_authenticated:
        return request.user
    return Visitor.at(request, limits.network_of(request))


def _zone(request: HttpRequest, player: Player) -> ZoneInfo:
    """A visitor's comes with the first guess of each puzzle. A pupil's own is the school's."""
    if not isinstance(player, Visitor):
        return player.zone
    last_used = games_of(player).values_list("time_zone", flat=True).last()
    return ZoneInfo(time_zones.known_or_default(request.POST.get("time_zone") or last_used or ""))


def _play(request: HttpRequest, player: Player, now: datetime) -> DailyGame:
    post, zone = request.POST, _zone(request, player)
    if "give_up" in post:
        return services.give_up(player=player, zone=zone, step=post.get("step", ""), now=now)
    return services.make_guess(
        player=player,
        zone=zone,
        step=post.get("step", ""),
        text=post.get("guess", ""),
        confirmed=post.get("confirmed", ""),
        now=now,
    )


def _show(
    request: HttpRequest,
    player: Player,
    now: datetime,
    *,
    chosen: DailyGame | None = None,
    refusal: Refused | None = None,
) -> HttpResponse:
    zone = _zone(request, player)
    context: dict[str, Any] = page_context(list(games_of(player)), zone, now, chosen=chosen)
    context |= {"zone": zone, "zone_name": zone.key.replace("_", " ")}
    context |= {"refusal": refusal, "space": SPACE}
    context["typed"] = request.POST.get("guess", "")[:LONGEST_TYPING] if refusal else ""
    if is_htmx(request):
        if "revealed" in context:  # It ended in another tab, or they have travelled west.
            if refusal:
                messages.error(request, refusal.message)
            return _go_to(request, reverse("puzzles:daily"))
        return render(request, "puzzles/daily/play.html#game", context)
    if not isinstance(player, Visitor):
        context["on_offer"] = carrying_over.count_on_offer(request, player)
    elif not context["history"]:
        context["zones"] = time_zones.choices(zone.key)
    page = "result.html" if "revealed" in context else "play.html"
    return render(request, f"puzzles/daily/{page}", context)


def _go_to(request: HttpRequest, path: str) -> HttpResponse:
    return HttpResponseClientRedirect(path) if is_htmx(request) else redirect(path)
