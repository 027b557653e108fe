from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.access import SignedInRequest, no_pupils
from lobby.models.ratings import SETTLED_AFTER
from lobby.open_play import switch
from lobby.ratings import standings

PLAYERS_A_PAGE = 50


@no_pupils
@require_http_methods(["GET", "HEAD", "POST"])
def leaderboard(request: SignedInRequest) -> HttpResponse:
    if not switch.is_on():
        raise Http404
    if request.method == "POST":
        # Only an explicit wish puts a name back on view.
        out = "show_me" not in request.POST
        standings.stay_out(request.user, out=out)
        if out:
            messages.success(request, _("You will not be shown on the leaderboard."))
        else:
            messages.success(request, _("You can be shown on the leaderboard."))
        return redirect("lobby:leaderboard")
    context = {
        "page": Paginator(standings.leaderboard(), PLAYERS_A_PAGE).get_page(
            request.GET.get("page")
        ),
        "place": standings.place_of(request.user),
        "is_staying_out": standings.is_staying_out(request.user),
        "settled_after": SETTLED_AFTER,
    }
    return render(request, "lobby/ratings/leaderboard.html", context)
