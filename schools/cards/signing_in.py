"""Signing in with a card, and handing the device on."""

from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_POST, require_safe

from accounts.access import public
from core import limits
from core.limits import MINUTE, Limit, TooManyTries
from presses.exemptions import repeatable
from schools.cards import codes, qr_codes, sessions
from schools.cards.services import code_of, holders_of

LONGEST_TYPING = 40
UNKNOWN_CARDS = Limit("unknown cards from a network", 600, 10 * MINUTE)
# An old card counts once, however often its owner tries it.
SAME_UNKNOWN_CARD = Limit("one unknown card", 1, 10 * MINUTE)
ROWS = range(1, qr_codes.PICTURES_A_CARD + 1)
SCANNED = "scanned_card"
SCAN_LASTS_SECONDS = 60


@repeatable
@public
@never_cache
@sensitive_post_parameters()
@sensitive_variables()
def square(request: HttpRequest, pupil_id: int, key: str) -> HttpResponse:
    """Where a QR code leads. Anyone may find it in the history, so it does not say whose it is."""
    now = timezone.now()
    if not (pupil := qr_codes.holder_of(pupil_id, key)):
        return _ask(request, _("That card does not work. Ask your teacher."))
    tapped = [request.POST.get(f"picture-{row}", "") for row in ROWS]
    try:
        if request.method != "POST":
            problem = ""
        elif not all(tapped):
            problem = _("Tap one picture in each row.")
        elif not qr_codes.pictures_fit(pupil, tapped, now):
            problem = _("Those are not the pictures on your card. Look again.")
        elif sessions.sign_in(request, code_of(pupil), now):
            return redirect("/")
        else:
            return _ask(request, _("That card does not work. Ask your teacher."))
        qr_codes.check_tries_left(pupil, now)
    except TooManyTries:
        text = _(
            "Too many wrong pictures were tapped. Type the code instead, and tell your teacher."
        )
        return _ask(request, text, 429)
    context = {"rows": ROWS, "pictures": qr_codes.PICTURES, "problem": problem}
    return render(request, "schools/cards/pictures.html", context)


@public
@never_cache
@require_safe
def scan(request: HttpRequest, code: str) -> HttpResponse:
    """Where the QR code of a card from 1.0 leads. Moving on keeps it from the back button."""
    response = redirect("schools:card")
    response.set_cookie(
        SCANNED,
        code[:LONGEST_TYPING],
        max_age=SCAN_LASTS_SECONDS,
        path=response.url,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@repeatable
@public
@never_cache
@sensitive_post_parameters()
@sensitive_variables()
def card(request: HttpRequest) -> HttpResponse:
    """A scanned code is shown once. Only a POST signs anybody in."""
    if request.method != "POST" and SCANNED not in request.COOKIES:
        return _ask(request)
    response = _answer(request)
    response.delete_cookie(SCANNED, path=request.path, samesite="Lax")
    return response


def _answer(request: HttpRequest) -> HttpResponse:
    try:
        code = codes.read(_typed(request))
    except codes.Mistyped as mistake:
        # Nothing was looked up, so a typo tells a guesser nothing and counts against nobody.
        return _ask(request, str(mistake))
    now, guesses = timezone.now(), UNKNOWN_CARDS.on(limits.network_of(request))
    try:
        limits.check(guesses, now)
    except TooManyTries as refusal:
        return _ask(request, _("Too many wrong codes were tried here. %s") % refusal.advice, 429)
    if "confirm" in request.POST:
        if sessions.sign_in(request, code, now):
            return redirect("/")
    elif pupil := holders_of(code).first():
        return render(request, "schools/cards/continue.html", {"name": pupil.name, "code": code})
    limits.try_to_spend(guesses, SAME_UNKNOWN_CARD.on(code), now=now)
    return _ask(request, _("That card does not work. Check the code, or ask your teacher."))


@public
@require_POST
def switch_player(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("schools:card")


@public
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "schools/cards/privacy.html")


def _typed(request: HttpRequest) -> str:
    return request.POST.get("code", request.COOKIES.get(SCANNED, ""))[:LONGEST_TYPING]


def _ask(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    context = {"problem": problem, "typed": _typed(request), "longest": LONGEST_TYPING}
    return render(request, "schools/cards/enter.html", context, status=status)
