from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.access import SignedInRequest
from core.errors import Stale
from core.refusals import refusal_as_message
from presses.exemptions import repeatable
from schools.access import for_pupils
from schools.homework import doing
from schools.homework.kinds import KINDS
from schools.models import Homework, Piece, Pupil


@repeatable
@for_pupils
def carry_on(request: SignedInRequest, pupil: Pupil, homework_id: int) -> HttpResponse:
    """Signing in again after the press leads to the page with the button."""
    get_object_or_404(Homework, pk=homework_id, school_class__school=pupil.school_id)
    if request.method == "POST":
        with refusal_as_message(request):
            if piece := doing.next_piece(homework_id=homework_id, pupil=pupil, now=timezone.now()):
                return redirect(piece)
            messages.success(request, _("Your homework is done. Well done!"))
    return redirect("lobby:home")


@repeatable
@for_pupils
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: SignedInRequest, pupil: Pupil, piece_id: int) -> HttpResponse:
    """The address names one pupil's puzzle, so a tab left on a shared tablet answers no other."""
    own = Piece.objects.filter(user=pupil.pk, game=None).select_related("homework")
    piece = get_object_or_404(own, pk=piece_id)
    with refusal_as_message(request):
        return _sit(request, pupil, piece)
    return redirect("lobby:home")


def _sit(request: SignedInRequest, pupil: Pupil, piece: Piece) -> HttpResponse:
    """A post is answered with the page itself, which keeps the marks on the pad."""
    if doing.is_spoilt(piece, pupil.school):
        raise Stale(_("That puzzle has gone. Carry on with the next."))
    homework, now = piece.homework, timezone.now()
    sitting = KINDS[homework.kind](
        piece.puzzle, doing.space_of(homework, pupil.school), request.POST or None
    )
    if (press := sitting.press()).is_worth_noting:
        piece = doing.note_press(piece=piece, pupil=pupil, press=press, now=now)
    standing = doing.standing_or_refusal(homework.pk, pupil, now)
    context = {
        "standing": standing,
        "piece": piece,
        "number": min(sum(each.pk <= piece.pk for each in standing.pieces), homework.count),
        "template": sitting.template,
        "part": sitting.part(piece),
    }
    return render(request, "schools/homework/puzzle.html", context)
