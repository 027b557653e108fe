from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import include, path
from django.utils import timezone

from accounts.access import SignedInRequest, signed_in
from ops.worker import run_jobs
from tools.benchmarks.floor.models import Counter, Tick


@signed_in
def floor(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        with transaction.atomic():
            counter = Counter.objects.select_for_update().get(pk=1)
            counter.value += 1
            counter.save()
            Tick.objects.create(counter=counter)
    else:
        counter = Counter.objects.get(pk=1)
    return render(request, "floor/page.html", {"counter": counter})


@signed_in
def sweep(request: SignedInRequest) -> HttpResponse:
    """One round of the worker's jobs, so that it can be timed like a page."""
    run_jobs(timezone.now)
    return HttpResponse()


urlpatterns = [path("floor/", floor), path("floor/sweep/", sweep), path("", include("config.urls"))]
