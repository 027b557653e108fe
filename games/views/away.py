from collections.abc import Iterable
from datetime import date

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, no_pupils
from core.refusals import refusal_on_form
from games.forms import AwayForm
from games.rules.deadlines import DAY
from games.services.calendars import AWAY_DAYS_A_YEAR, cancel_away_days, go_away


@no_pupils
def away(request: SignedInRequest) -> HttpResponse:
    form = AwayForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        change = cancel_away_days if "cancel" in request.POST else go_away
        with refusal_on_form(form):
            change(player=request.user, now=timezone.now(), **form.cleaned_data)
            messages.success(
                request, _("Your away days are saved, and your deadlines follow them.")
            )
            return redirect("games:away")
    today = timezone.localdate()
    days = list(request.user.away_days.values_list("day", flat=True))
    context = {
        "form": form,
        "today": today,
        "trips": [trip for trip in _trips(days) if trip[1] >= today],
        "limit": AWAY_DAYS_A_YEAR,
        "left": AWAY_DAYS_A_YEAR - sum(day.year == today.year for day in days),
    }
    return render(request, "games/away.html", context)


def _trips(days: Iterable[date]) -> list[tuple[date, date]]:
    """Runs of days, as their first and last."""
    trips: list[tuple[date, date]] = []
    for day in days:
        first = trips.pop()[0] if trips and trips[-1][1] + DAY == day else day
        trips.append((first, day))
    return trips
