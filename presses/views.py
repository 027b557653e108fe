"""What a second press is answered with."""

from django.contrib import messages
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views import csrf

from accounts.models import Session
from core.http import is_htmx
from presses.fingerprints import fingerprint_of
from presses.models import Press


def answer_second_press(request: HttpRequest, first: Press) -> HttpResponse:
    if not first.led_to:
        return render(request, "presses/still_working.html", status=503)
    if first.session:
        _sign_in_as_the_first_did(request, first)
    # The first press's own message may name a child, so it was not kept.
    if not is_htmx(request):
        messages.info(request, _("We got that twice, and did it only once."))
    return HttpResponseRedirect(first.led_to)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the token, so a second press of the form that did so arrives here."""
    if request.method == "POST" and request.user.is_authenticated:
        own_sessions = Session.objects.filter(user=request.user).values("pk")
        presses = Press.objects.filter(pk=fingerprint_of(request), session__in=own_sessions)
        if first := presses.first():
            return HttpResponseRedirect(first.led_to)
    return csrf.csrf_failure(request, reason)


def _sign_in_as_the_first_did(request: HttpRequest, first: Press) -> None:
    """A browser throws away the first answer, with its cookie, when the second press sets out."""
    session = Session.objects.filter(pk=first.session, expire_date__gt=timezone.now()).first()
    if session:
        request.session.flush()
        request.session.update(request.session.decode(session.session_data))
        request.user = get_user(request)
        rotate_token(request)
