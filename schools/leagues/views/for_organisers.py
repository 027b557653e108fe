"""The organiser's pages about a league's schools, and the announcements that teachers read."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from core.refusals import refusal_as_message, refusal_on_form
from leagues.access import Visit, for_organisers, for_staff, posted_only
from notifications.availability import sends_mail
from notifications.letters import absolute_url
from schools.leagues import announcements, guest_schools, leaving, reminders
from schools.leagues.invitation_mail import Sending
from schools.leagues.members import schools_of
from schools.leagues.organisers_forms import AnnouncementForm, LimitForm, LinkForm, SchoolListForm
from schools.leagues.overview import overview_of

Page = Callable[..., HttpResponseBase]


def of_schools(view: Page) -> Page:
    @wraps(view)
    def guarded(visit: Visit, **kwargs: Any) -> HttpResponseBase:
        if not visit.league.is_for_schools:
            raise Http404
        return view(visit, **kwargs)

    return guarded


@for_organisers
@of_schools
def schools(visit: Visit) -> HttpResponse:
    form = SchoolListForm(visit.posted)
    if form.is_valid():
        with refusal_on_form(form, "names"):
            listed = form.cleaned_data["names"]
            invited = guest_schools.invite_listed(league=visit.league, listed=listed, **visit.actor)
            if invited.new and not sends_mail():
                text = _("Links made: %(n)s. Copy each one and send it to its school.")
                messages.success(visit.request, text % {"n": len(invited.new)})
            _report(visit, invited.sending)
            if invited.already:
                text = _("Invited already, so left as they are: %(schools)s.")
                messages.info(visit.request, text % {"schools": _listed(invited.already)})
            return redirect(_page(visit))
    return _show(visit, form=form, list_form=form)


@for_organisers
@of_schools
@posted_only
def make_link(visit: Visit) -> HttpResponse:
    form = LinkForm(visit.posted)
    if form.is_valid():
        with refusal_on_form(form):
            invitation = guest_schools.invite(
                league=visit.league, **visit.actor, **form.cleaned_data
            )
            return redirect(f"{_page(visit)}#invitation-{invitation.pk}")
    return _show(visit, form=form, link_form=form)


@for_organisers
@of_schools
@posted_only
def set_limit(visit: Visit) -> HttpResponse:
    form = LimitForm(visit.posted)
    if form.is_valid():
        with refusal_on_form(form, "most"):
            guest_schools.set_limit(league=visit.league, by=visit.user, **form.cleaned_data)
            messages.success(visit.request, _("The limit is saved."))
            return redirect(_page(visit))
    return _show(visit, form=form, limit_form=form)


@for_organisers
@of_schools
@posted_only
def send_again(visit: Visit) -> HttpResponse:
    with refusal_as_message(visit.request):
        ids = _ids_pressed(visit)
        sending = guest_schools.send_again(league=visit.league, ids=ids, **visit.actor)
        if not (sending.sent or sending.unsent):
            messages.success(visit.request, _("The link is ready to copy."))
        _report(visit, sending)
    return redirect(_page(visit))


@for_organisers
@of_schools
def withdraw(visit: Visit, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(visit.league.invitations, pk=invitation_id)
    if visit.posted is None:
        return visit.confirm(
            title=_("Withdraw this invitation"),
            subject=invitation.label,
            intro=_("Its link stops working. You can invite the school again."),
            back=_page(visit),
        )
    with refusal_as_message(visit.request):
        guest_schools.withdraw(league=visit.league, invitation_id=invitation_id, **visit.actor)
        messages.success(visit.request, _("The invitation is withdrawn."))
    return redirect(_page(visit))


@for_organisers
@of_schools
def remove_school(visit: Visit, school_id: int) -> HttpResponse:
    school = get_object_or_404(schools_of(visit.league), pk=school_id)
    if visit.posted is None:
        return visit.confirm(
            title=_("Remove this school"),
            subject=school,
            intro=_("Its teams are lost, and no email tells it so. You can invite it again."),
            back=_page(visit),
        )
    with refusal_as_message(visit.request):
        leaving.remove(league=visit.league, school=school, by=visit.user)
        messages.success(visit.request, _("%(school)s is removed.") % {"school": school})
    return redirect(_page(visit))


@for_organisers
@of_schools
@posted_only
def remind(visit: Visit) -> HttpResponse:
    with refusal_as_message(visit.request):
        ids = _ids_pressed(visit)
        reminded = reminders.remind(league=visit.league, school_ids=ids, **visit.actor)
        messages.success(
            visit.request, _("Reminded: %(schools)s.") % {"schools": _listed(reminded)}
        )
        _report_no_mail(visit, [school for school, by_mail in reminded.items() if not by_mail])
    return redirect(visit.url("dashboard"))


@for_staff
@of_schools
def announcements_page(visit: Visit) -> HttpResponse:
    if visit.posted is not None and not visit.organises:
        raise PermissionDenied(_("Only the league's organisers can do that."))
    form = AnnouncementForm(visit.posted)
    if form.is_valid():
        with refusal_on_form(form):
            text = form.cleaned_data["text"]
            unreached = announcements.announce(league=visit.league, text=text, **visit.actor)
            messages.success(visit.request, _("It is announced."))
            _report_no_mail(visit, unreached)
            return redirect(visit.request.path)
    announced = visit.league.announcements.select_related("by")
    return visit.render("schools/announcements.html", form=form, announcements=announced)


@for_organisers
@of_schools
def take_down(visit: Visit, announcement_id: int) -> HttpResponse:
    announcement = get_object_or_404(visit.league.announcements, pk=announcement_id)
    back = reverse("schools:announcements", args=[visit.league.pk])
    if visit.posted is None:
        return visit.confirm(
            title=_("Take this announcement down"),
            subject=Truncator(announcement.text).words(12),
            intro=_("It leaves the league's pages. Email that has gone cannot be called back."),
            back=back,
        )
    with refusal_as_message(visit.request):
        announcements.take_down(league=visit.league, announcement_id=announcement_id, by=visit.user)
    return redirect(back)


def _show(visit: Visit, **forms: Any) -> HttpResponse:
    fresh = {
        "list_form": SchoolListForm(),
        "link_form": LinkForm(),
        "limit_form": LimitForm(initial={"most": visit.league.teams_per_school}),
    }
    return visit.render(
        "schools/schools.html",
        step=3,
        overview=overview_of(visit.league, visit.now),
        site=absolute_url(""),
        **fresh | forms,
    )


def _report(visit: Visit, sending: Sending) -> None:
    if sending.sent:
        text = _("Invitations on their way: %(n)s.") % {"n": len(sending.sent)}
        messages.success(visit.request, text)
    for reason, schools in sending.unsent.items():
        words = {"schools": _listed(schools), "reason": reason}
        text = _("Not emailed: %(schools)s. %(reason)s. You can copy a link and send it yourself.")
        messages.warning(visit.request, text % words)


def _report_no_mail(visit: Visit, schools: Iterable[object]) -> None:
    if not sends_mail():
        text = _("This site sends no email, so teachers will see it only on the league's pages.")
        messages.info(visit.request, text)
    elif names := _listed(schools):
        text = _("No email reaches %(schools)s. They will see it only on the league's pages.")
        messages.warning(visit.request, text % {"schools": names})


def _ids_pressed(visit: Visit) -> list[int]:
    """A button's value holds all that it acts on."""
    return [int(each) for each in re.findall(r"\b[0-9]{1,18}\b", visit.posted.get("ids", ""))]


def _listed(schools: Iterable[object]) -> str:
    return "; ".join(map(str, schools))  # A name may hold a comma.


def _page(visit: Visit) -> str:
    return reverse("schools:league_schools", args=[visit.league.pk])
