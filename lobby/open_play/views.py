from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import SignedInRequest, no_pupils
from accounts.topics import affairs_of
from core.errors import Refused
from core.http import View, is_htmx
from core.live import watches
from core.refusals import refusal_as_message
from games.models import Game
from leagues.setup.joining import show_entry_page
from lobby.models import Challenge
from lobby.open_play import admission, meanwhile, pairing, presence, switch
from lobby.open_play.listed_leagues import leagues_open_to
from lobby.open_play.paces import Pace
from lobby.topics import WAITING_LIST
from presses.exemptions import repeatable

MOST_SHOWN = 30


class SeekForm(forms.Form):
    """With `take`, that challenge from the list. Otherwise any at this pace."""

    pace = forms.ChoiceField(choices=Pace, required=False)
    take = forms.IntegerField(required=False, min_value=1, max_value=2**62)


def in_open_play(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def guarded(request: SignedInRequest, **address: Any) -> HttpResponse:
        if not switch.is_on():
            raise Http404
        return view(request, **address)

    return no_pupils(never_cache(guarded))


@in_open_play
@require_http_methods(["GET", "HEAD", "POST"])
def play(request: SignedInRequest) -> HttpResponse:
    player, now = request.user, timezone.now()
    if obstacle := admission.obstacle_for(player, now):
        if is_htmx(request):
            return HttpResponseClientRedirect(request.path)
        return render(request, "lobby/open_play/shut.html", {"obstacle": obstacle})
    if request.method == "POST":
        return _find_a_game(request)
    watch = watches.watch(request, WAITING_LIST)
    offers = admission.on_offer_to(player, now).select_related("challenger")
    offers = offers.order_by("expires_at")  # Which puts those for right now first.
    context = {
        "watch": watch,
        "own": Challenge.objects.listed().open(now).filter(challenger=player).order_by("pk"),
        "waiting": admission.without_the_kept_out(offers[:MOST_SHOWN], now),
        "minutes": Pace.NOW.options.turn_minutes,
        "days": Pace.DAYS.options.turn_days,
        "leagues": leagues_open_to(player)[:MOST_SHOWN],
    }
    part = "#list" if is_htmx(request) else ""
    return render(request, f"lobby/open_play/play.html{part}", context)


def _find_a_game(request: SignedInRequest) -> HttpResponse:
    form, player, now = SeekForm(request.POST), request.user, timezone.now()
    with refusal_as_message(request):
        if not form.is_valid():
            raise Refused(_("Choose “Over days” or “Right now”."))
        pairing.give_up_on_absentees(player=player, now=now)
        try:
            if challenge_id := form.cleaned_data["take"]:
                return redirect(pairing.take(player=player, challenge_id=challenge_id, now=now))
            pace = Pace(form.cleaned_data["pace"] or Pace.DAYS)
            return redirect(pairing.seek(player=player, pace=pace, now=now))
        except pairing.AlreadyPlaying as busy:
            messages.info(request, busy.message)
            return redirect(busy.game)
    return redirect("lobby:play")


@in_open_play
@require_safe
def waiting(request: SignedInRequest, token: str) -> HttpResponse:
    watch = watches.watch(request, affairs_of(request.user.pk))
    challenge = _own_challenge(request, token)
    if game := _game_from(challenge):
        return redirect(game)
    context = {
        "watch": watch if challenge.turn_minutes else watch.until(challenge.expires_at),
        "pace": Pace.of(challenge),
        "expires_at": challenge.expires_at,
        "wait": meanwhile.state_of_wait(challenge, timezone.now()),
    }
    part = "#wait" if is_htmx(request) else ""
    return render(request, f"lobby/open_play/waiting.html{part}", context)


@repeatable
@in_open_play
@require_POST
def go_on(request: SignedInRequest, token: str) -> HttpResponse:
    """To the game if someone has come, and otherwise on waiting. Pages send this by themselves."""
    challenge = _own_challenge(request, token)
    found = _game_from(challenge) or _resume(challenge)
    if not is_htmx(request):
        return redirect(found or "lobby:play")
    if isinstance(found, Challenge):
        return HttpResponse(status=204)  # The page hears of it like any other change.
    return HttpResponseClientRedirect(found.get_absolute_url() if found else reverse("lobby:play"))


@in_open_play
@require_POST
def computer(request: SignedInRequest, token: str) -> HttpResponse:
    challenge = _own_challenge(request, token)
    if isinstance(found := _game_from(challenge) or _resume(challenge), Game):
        return redirect(found)
    with refusal_as_message(request):
        return redirect(meanwhile.play_the_computer(player=request.user, now=timezone.now()))
    return redirect(challenge)


@in_open_play
@require_POST
def withdraw(request: SignedInRequest, token: str) -> HttpResponse:
    if game := pairing.withdraw(challenge=_own_challenge(request, token), now=timezone.now()):
        messages.info(request, _("Someone had just taken your challenge. Here is the game."))
        return redirect(game)
    messages.success(request, _("You are no longer waiting."))
    return redirect("lobby:play")


@in_open_play
def enter_league(request: SignedInRequest, league_id: str) -> HttpResponse:
    """Not by its entry link, which would go on working after the league had left the list."""
    if admission.obstacle_for(request.user, timezone.now()):
        return redirect("lobby:play")
    if league := leagues_open_to(request.user).filter(pk=league_id).first():
        return show_entry_page(request, league)
    messages.info(request, _("That league is not taking entries now."))
    return redirect("lobby:play")


def _own_challenge(request: SignedInRequest, token: str) -> Challenge:
    return get_object_or_404(Challenge.objects.listed(), token=token, challenger=request.user)


def _game_from(challenge: Challenge) -> Game | None:
    if challenge.game or not challenge.turn_minutes:
        return challenge.game
    side = presence.side_called_from(challenge)
    return side.game if side else None


def _resume(challenge: Challenge) -> Game | Challenge | None:
    """None if they can wait no longer. The page to which that leads says why."""
    try:
        return pairing.resume(challenge=challenge, now=timezone.now())
    except pairing.AlreadyPlaying as busy:
        return busy.game
    except Refused:
        return None
