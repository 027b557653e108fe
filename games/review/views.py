from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import SignedInRequest, signed_in
from accounts.models import User
from games.hooks import Part
from games.models import Side
from games.pictures import picture_of
from games.review import storage
from games.review.page import reviewed_sheet
from games.review.services import review_of
from games.solver.findings import Analysis
from games.views.board import visible_side


@signed_in
@require_safe
@never_cache
def review(request: SignedInRequest, game_id: str) -> HttpResponse:
    side = visible_side(request, game_id)
    if not side.game.is_over:
        messages.info(request, _("You can review this game once it has ended."))
        return redirect(side.game)
    return show_review(request, side, back_url=side.game.get_absolute_url())


def show_review(request: SignedInRequest, side: Side, *, back_url: str) -> HttpResponse:
    """The review with this side first. A view that shows it to a non-player checks access first."""
    picture = picture_of(side, request.user, timezone.now())
    sheets = [
        reviewed_sheet(picture.mine, picture.theirs.secret, picture.space, _analysis_of(side))
    ]
    if not picture.is_solo:
        theirs = _analysis_of(side.opponent)
        sheets.append(reviewed_sheet(picture.theirs, picture.mine.secret, picture.space, theirs))
    return render(request, "games/review/review.html", {"sheets": sheets, "back_url": back_url})


def _analysis_of(side: Side) -> Analysis:
    return storage.load(review_of(side).analysis or {})


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    if side.game.is_over and side.game.turns:
        yield Part("ending", "games/review/link.html", {})
