from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.access import SignedInRequest, public, signed_in
from core.errors import Refused
from core.http import is_htmx
from core.refusals import refusal_on_form
from games import hooks
from games.models.options import VARIANT_NAMES
from games.practice.forms import PracticeForm
from games.practice.hints import Hints, hints_up_to
from games.practice.opponent import history_of
from games.practice.services import practice_sides, start_practice
from games.practice.trial import Trial, trial_context
from games.solver import Level
from games.views.board import visible_side
from presses.exemptions import repeatable

LONGEST_TYPING = 40


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache  # Or Back would bring the form that started the last game, and lead to that game.
def practice(request: SignedInRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    latest = practice_sides(request.user).order_by("-pk").values(variant=F("game__variant"))
    form = PracticeForm(sent, initial=dict(latest.first() or {}))
    if form.is_valid():
        with refusal_on_form(form):
            game = start_practice(
                player=request.user,
                options=form.options(),
                level=Level(form.cleaned_data["level"]),
                moves_first=form.moves_first(),
                now=timezone.now(),
            )
            return redirect(game)
    unfinished = practice_sides(request.user).live().select_related("game").order_by("-pk")
    games = [
        {
            "url": side.game.get_absolute_url(),
            "variant": side.game.variant,
            "variant_name": side.game.get_variant_display(),
            "turn": side.next_turn_number,
            "started_at": side.game.started_at,
        }
        for side in unfinished
    ]
    return render(request, "games/practice/start.html", {"form": form, "games": games})


@repeatable
@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def hint(request: SignedInRequest, game_id: str) -> HttpResponse:
    """Asked for by a post, since homework notes it."""
    side = visible_side(request, game_id)
    game = side.game
    if not game.is_practice or game.is_solo:
        raise Http404
    if game.is_over and not is_htmx(request):
        return redirect(game)
    history = history_of(game.position(), side.place)
    hints = hints_up_to(request.POST.get("hint", ""), game.space, history)
    if hints.step and not game.is_over:
        for note in hooks.hint_taken:
            note(side, hints.step)
    context = {
        "hints": hints,
        "hint_url": request.path,
        "game_url": game.get_absolute_url(),
    }
    page = "hints.html" if is_htmx(request) else "hint_page.html"
    return render(request, f"games/practice/{page}", context)


@repeatable
@public
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def trial(request: HttpRequest) -> HttpResponse:
    current = Trial.load(request)
    if request.method != "POST" or "hint" in request.POST:
        current = current.switched_to(request.GET.get("variant", ""))
        hints = hints_up_to(request.POST.get("hint", ""), current.space, current.history)
        return _show_trial(request, current, hints)
    if "guess" in request.POST:
        current = current.switched_to(request.POST.get("variant", ""))
    try:
        current = _play(current, request.POST)
    except Refused as refusal:
        return _show_trial(request, current, Hints(), refusal)
    response = (
        _show_trial(request, current, Hints()) if is_htmx(request) else redirect("games:trial")
    )
    current.save(response)
    return response


def _play(current: Trial, post: QueryDict) -> Trial:
    if "again" in post:
        return Trial(space=current.space) if current.is_over else current
    if "give_up" in post:
        return current.after_giving_up()
    return current.after_guess(
        post.get("guess", ""), turn=post.get("turn", ""), confirmed=post.get("confirmed", "")
    )


def _show_trial(
    request: HttpRequest, current: Trial, hints: Hints, refusal: Refused | None = None
) -> HttpResponse:
    context = {
        "trial": trial_context(current),
        "hints": hints,
        "refusal": refusal,
        "typed": request.POST.get("guess", "")[:LONGEST_TYPING] if refusal else "",
        "variants": VARIANT_NAMES,
    }
    page = "trial.html#game" if is_htmx(request) else "trial_page.html"
    return render(request, f"games/practice/{page}", context)
