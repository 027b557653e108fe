"""Tells an open page whether it is up to date, and admits it to a stream of `core.live`."""

from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts import gate, hooks, idle, topics
from accounts.access import public
from accounts.sessions import stored_key
from core.limits import network_of
from core.live import changes, protocol
from core.live.protocol import Terms
from core.live.watches import Ticket

# In each process. A hall full of people who are not signed in shares one address.
MOST_FOR_A_SIGN_IN = 8
MOST_FOR_A_NETWORK = 1000
# Well inside `idle.LONGEST_IDLE`, so that a screen which is only watched stays signed in.
ADMITTED_FOR = timedelta(minutes=10)
# A page that holds something open is admitted afresh this often, which costs its browser nothing.
ADMITTED_WHILE_HOLDING = timedelta(seconds=5)
HELD_BY_A_STREAM = 3 * ADMITTED_WHILE_HOLDING
HELD_BY_A_POLL = timedelta(seconds=30)  # The slowest come every 20.


@public
@require_GET
@never_cache
def news(request: HttpRequest) -> HttpResponse:
    ticket = Ticket.read(request.GET.get("ticket", ""), request)
    user, now = request.user, timezone.now()
    if not ticket or (
        ticket.gate and user.is_authenticated and gate.is_shut(user, int(ticket.gate))
    ):
        return HttpResponse(protocol.RELOAD, protocol.CONTENT_TYPE)
    if user.is_authenticated and (is_live := hooks.keeps_signed_in.get(ticket.screen)):
        idle.note_watching(request.session, now, is_live=lambda: is_live(user, ticket.screen_key))
    total = changes.total(ticket.topic) if ticket.topic else 0
    response = HttpResponse(protocol.event(changes.stamp(total)), protocol.CONTENT_TYPE)
    is_stream = request.META.get("HTTP_ACCEPT") == protocol.CONTENT_TYPE
    is_holding = _hold_open(request, HELD_BY_A_STREAM if is_stream else HELD_BY_A_POLL, now)
    if is_stream:
        longest = ADMITTED_WHILE_HOLDING if is_holding else ADMITTED_FOR
        terms = _terms(request, ticket.topic, total, longest, now)
        response[protocol.TERMS_HEADER] = terms.as_header()
        response["X-Accel-Buffering"] = "no"  # For nginx.
    return response


def _hold_open(request: HttpRequest, lease: timedelta, now: datetime) -> bool:
    hold = hooks.held_open.get(request.GET.get("holds", ""))
    return bool(hold and request.user.is_authenticated and hold(request.user, now + lease, now))


def _terms(
    request: HttpRequest, topic: str, total: int, longest: timedelta, now: datetime
) -> Terms:
    seconds = longest.total_seconds()
    if not request.user.is_authenticated:
        return Terms(topic, total, "", seconds, network_of(request), MOST_FOR_A_NETWORK)
    if ends_at := idle.end_of(request.session):
        seconds = min(seconds, (ends_at - now).total_seconds() + 1)
    sign_in = stored_key(request.session.session_key or "")
    admission = topics.sign_ins_of(request.user.pk)
    return Terms(topic, total, admission, seconds, sign_in, MOST_FOR_A_SIGN_IN)
