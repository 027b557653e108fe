from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, no_pupils, signed_in
from core.refusals import refusal_on_form
from lobby.challenges import services
from lobby.challenges.forms import BlockForm
from lobby.models import Block
from lobby.players import find_player, findable_players
from lobby.ratings.card import rating_card
from lobby.records import record_of


@signed_in
def my_record(request: SignedInRequest) -> HttpResponse:
    context = {"record": record_of(request.user), "rating": rating_card(request.user)}
    return render(request, "lobby/record.html", context)


@no_pupils
def player(request: SignedInRequest, username: str) -> HttpResponse:
    """Someone else's totals. Whom they play is their own business, unless it is the viewer."""
    person = get_object_or_404(findable_players(), username__iexact=username)
    if person == request.user:
        return redirect("lobby:record")
    context = {
        "name": person.username,
        "totals": record_of(person).people,
        "between_us": next(
            (rival.tally for rival in record_of(request.user).rivalries if rival.player == person),
            None,
        ),
        "is_blocked": Block.objects.filter(blocker=request.user, blocked=person).exists(),
    }
    return render(request, "lobby/player.html", context)


@no_pupils
def blocks(request: SignedInRequest) -> HttpResponse:
    mine = Block.objects.filter(blocker=request.user)
    form = BlockForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name = form.cleaned_data["username"]
        if "unblock" in request.POST:
            services.unblock(blocker=request.user, username=name)
            messages.success(request, _("%(name)s can challenge you again.") % {"name": name})
            return redirect("lobby:blocks")
        with refusal_on_form(form, "username"):
            services.block(blocker=request.user, blocked=find_player(name), now=timezone.now())
            messages.success(request, _("%(name)s can no longer challenge you.") % {"name": name})
            return redirect("lobby:blocks")
    names = mine.order_by("blocked__username").values_list("blocked__username", flat=True)
    return render(request, "lobby/blocks.html", {"form": form, "blocked_names": names})
