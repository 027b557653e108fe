from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, no_pupils
from core.refusals import refusal_as_message, refusal_on_form
from games.wording.options import describe_options
from leagues.access import Visit
from leagues.models import League
from notifications.letters import absolute_url
from schools.access import class_in, for_teachers
from schools.leagues import guest_schools, teams
from schools.leagues.forms import ClassTeamsForm, MakeTeamsForm
from schools.models import LeagueInvitation, School


@for_teachers
def leagues(request: SignedInRequest, school: School) -> HttpResponse:
    its_leagues = League.objects.filter(schools=school.organisation_id).order_by("-created_at")
    return render(request, "leagues/setup/leagues.html", {"leagues": its_leagues, "school": school})


@for_teachers
def school_teams(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit = _visit(request, school, league_id)
    league, squad = visit.league, teams.Squad(visit.league, school)
    with_pupils = {pupil.school_class_id for pupil in squad.pupils.values()}
    classes = list(school.classes.filter(pk__in=with_pupils))
    form = MakeTeamsForm(visit.posted, squad, classes)
    if form.is_valid():
        with refusal_on_form(form):
            teams.make_teams(league=league, school=school, **visit.actor, **form.arguments())
            made = league.entries.filter(school=school.organisation_id).count() - len(squad.entries)
            messages.success(request, _("Saved. New teams: %(n)s.") % {"n": made})
            return redirect(request.path)
    teams_of: dict[int | None, list[object]] = {each.pk: [] for each in classes}
    for entry in squad.entries:
        teams_of.setdefault(squad.class_of(entry), []).append((entry, squad.members(entry)))
    invitations = league.invitations.filter(expires_at__gt=visit.now) if visit.organises else []
    return visit.render(
        "schools/teams.html",
        step=3,
        form=form,
        school=school,
        count=len(squad.entries),
        classes=[(each, teams_of[each.pk], squad.unplaced(each.pk)) for each in classes],
        empty=teams_of.get(None),
        links=[(each, absolute_url(each.get_absolute_url())) for each in invitations],
        visitors=[each.name for pk, each in visit.schools.items() if pk != school.organisation_id],
    )


@for_teachers
def class_teams(
    request: SignedInRequest, school: School, league_id: str, class_id: int
) -> HttpResponse:
    visit, school_class = _visit(request, school, league_id), class_in(school, class_id)
    form = ClassTeamsForm(visit.posted, teams.Squad(visit.league, school), school_class)
    if form.is_valid():
        with refusal_on_form(form):
            teams.edit_teams(league=visit.league, school=school, **visit.actor, **form.arguments())
            messages.success(request, _("The teams are saved."))
            return redirect("schools:league_teams", school.pk, league_id)
    return visit.render("schools/class.html", form=form, school=school, school_class=school_class)


@for_teachers
def start_again(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit = _visit(request, school, league_id)
    if visit.posted is None:
        return visit.confirm(
            title=_("Remove all our teams"),
            intro=_("Their names and who is in them are lost. The pupils stay in their classes."),
            back=reverse("schools:league_teams", args=[school.pk, league_id]),
        )
    with refusal_as_message(visit.request):
        teams.start_again(league=visit.league, school=school, by=visit.user)
    return redirect("schools:league_teams", school.pk, league_id)


@for_teachers
@require_POST
def invite(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit = _visit(request, school, league_id)
    with refusal_as_message(request):
        if token := request.POST.get("cancel", "").replace("\0", ""):
            guest_schools.cancel(league=visit.league, token=token, by=visit.user)
        else:
            guest_schools.invite(league=visit.league, **visit.actor)
    return redirect(reverse("schools:league_teams", args=[school.pk, league_id]) + "#schools")


@no_pupils
@never_cache
def join(request: SignedInRequest, token: str) -> HttpResponse:
    now = timezone.now()
    invitation = LeagueInvitation.objects.filter(token=token, expires_at__gt=now).first()
    if not invitation:
        return render(request, "leagues/schools/join.html", status=404)
    visit = Visit(request, invitation.league, now)
    league, schools = visit.league, request.user.schools.all()
    form = forms.Form(visit.posted)
    form.fields["school"] = forms.ModelChoiceField(
        schools, label=_("Your school"), empty_label=None
    )
    if form.is_valid():
        with refusal_on_form(form):
            guest_schools.accept(invitation=invitation, **visit.actor, **form.cleaned_data)
            return redirect("schools:league_teams", form.cleaned_data["school"].pk, league.pk)
    return visit.render(
        "schools/join.html",
        form=form,
        teaches=schools.exists(),
        host=visit.schools[league.host_id or 0].name,
        rules=describe_options(league.options),
    )


def _visit(request: SignedInRequest, school: School, league_id: str) -> Visit:
    league = get_object_or_404(League.objects.filter(schools=school.organisation_id), pk=league_id)
    return Visit(request, league, timezone.now())
