from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from notifications import unsubscribing
from notifications.models import Preference


# A mail provider posts here with no cookies and follows no redirect. The token is the proof.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    subscription = unsubscribing.subscription_for(token)
    if subscription is None:
        return render(request, "notifications/bad_link.html", status=404)
    done = request.method == "POST"
    if done:
        unsubscribing.unsubscribe(subscription=subscription, now=timezone.now())
    context = {"done": done, "has_account": isinstance(subscription, Preference)}
    return render(request, "notifications/unsubscribe.html", context)
