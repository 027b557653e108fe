"""Messages name no child, because Django keeps a message in a cookie until it is shown."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from core.refusals import refusal_as_message, refusal_on_form
from lobby.classmates import services
from lobby.classmates.forms import ClassmateForm
from schools.access import class_in, for_pupils, for_teachers
from schools.models import Pupil, School


@for_teachers
@require_POST
def allow(request: SignedInRequest, school: School, class_id: int) -> HttpResponse:
    school_class, is_allowed = class_in(school, class_id), request.POST.get("allowed") == "yes"
    with refusal_as_message(request):
        services.allow(school_class=school_class, is_allowed=is_allowed, now=timezone.now())
        allowed = _("Pupils can now challenge their classmates.")
        stopped = _("Pupils can no longer challenge each other. Games that have begun go on.")
        messages.success(request, allowed if is_allowed else stopped)
    return redirect(school_class)


@for_pupils
def challenge(request: SignedInRequest, pupil: Pupil) -> HttpResponse:
    if not pupil.school_class.pupils_may_challenge:
        messages.warning(request, _("Your teacher has not turned on challenges."))
        return redirect("lobby:home")
    now = timezone.now()
    form = ClassmateForm(pupil, request.POST or None, now)
    if form.is_valid():
        with refusal_on_form(form, "classmate"):
            offer = services.challenge(pupil=pupil, now=now, **form.cleaned_data)
            if offer.game:
                return redirect(offer.game)
            messages.success(request, _("You have asked. If they say yes, the game appears here."))
            return redirect("lobby:home")
    return render(request, "lobby/classmates/challenge.html", {"form": form})


@for_pupils
@require_POST
def accept(request: SignedInRequest, pupil: Pupil, offer_id: int) -> HttpResponse:
    offer = get_object_or_404(services.offers_of(pupil), pk=offer_id)
    with refusal_as_message(request):
        return redirect(services.accept(offer=offer, pupil=pupil, now=timezone.now()))
    return redirect("lobby:home")


@for_pupils
@require_POST
def drop(request: SignedInRequest, pupil: Pupil, offer_id: int) -> HttpResponse:
    offer = get_object_or_404(services.offers_of(pupil), pk=offer_id)
    with refusal_as_message(request):
        services.drop(offer=offer, pupil=pupil, now=timezone.now())
    return redirect("lobby:home")
