"""A game's cases and rulings, for its players, and the form that reports a problem."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.access import SignedInRequest, signed_in
from core.errors import Refused
from disputes.models import Kind
from disputes.referees import called_to_rule
from disputes.services import opening
from disputes.services.texts import OPENING_PRESETS
from disputes.summaries import cases_of, summary_of
from disputes.views.turn_page import form_context, take_answer, words_in
from games.errors import NotPlaying
from games.hooks import Actor
from games.views.board import turned_away, visible_side
from games.wording.sides import side_names


@signed_in
@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def record(request: SignedInRequest, game_id: str) -> HttpResponse:
    if request.method != "POST":
        return _show(request, game_id)
    actor = Actor(game_id=game_id, player=request.user, now=timezone.now())
    try:
        if request.POST.get("form") == "answer":
            take_answer(request.POST, actor)
        else:
            opening.report(words=words_in(request.POST), **actor)
    except NotPlaying:
        raise turned_away(request.user, game_id) from None
    except Refused as refusal:
        return _show(request, game_id, refusal.message)
    messages.success(request, _("Thank you. That is on the record."))
    return redirect("disputes:record", game_id)


def _show(request: SignedInRequest, game_id: str, refusal: str = "") -> HttpResponse:
    side = visible_side(request, game_id)
    game = side.game
    if game.is_practice:
        raise Http404
    names = side_names(game, request.user)
    context = {
        "game_id": game_id,
        "opponent": names[side.opponent.seat],
        "cases": [summary_of(case, names, side) for case in cases_of(game)],
        "speaks": opening.speaks_for(side, request.user),
        "has_referee": any(
            called_to_rule(game, organisation) for organisation in {game.organisation_id, None}
        ),
        "obstacle": opening.obstacle_to_reporting(side, timezone.now()),
        "counts_by_hand": game.by_hand and not game.is_over,
        "presets": OPENING_PRESETS[Kind.REPORT],
        "refusal": refusal,
        "typed": request.POST,
        **form_context(game),
    }
    return render(request, "disputes/record.html", context)
