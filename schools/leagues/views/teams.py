"""A school's own pages in a league: making its teams."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import SignedInRequest
from core.refusals import refusal_as_message, refusal_on_form
from leagues.access import Visit
from leagues.models import League
from schools.access import for_teachers
from schools.leagues import last_season, leaving, teams
from schools.leagues.forms import LessonsForm, OldTeamsForm, SplitForm, TeamForm
from schools.leagues.overview import is_ready
from schools.leagues.squad import Squad
from schools.models import LeagueSchool, School


@for_teachers
def leagues(request: SignedInRequest, school: School) -> HttpResponse:
    its_leagues = League.objects.filter(schools=school.organisation_id).order_by("-created_at")
    return render(request, "leagues/setup/leagues.html", {"leagues": its_leagues, "school": school})


@for_teachers
@require_safe
def school_teams(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    return _show(*_visit(request, school, league_id))


@for_teachers
@require_POST
def pick_team(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit, squad = _visit(request, school, league_id)
    form = TeamForm(visit.posted, squad)
    if form.is_valid():
        with refusal_on_form(form):
            entry = teams.save_team(**_ours(squad), **visit.actor, **form.arguments())
            messages.success(request, _("%(team)s is entered.") % {"team": entry})
            return redirect(_page(squad))
    return _show(visit, squad, form=form)


@for_teachers
def change_team(
    request: SignedInRequest, school: School, league_id: str, entry_id: int
) -> HttpResponse:
    visit, squad = _visit(request, school, league_id)
    entry = get_object_or_404(visit.league.entries, pk=entry_id, school=school.organisation_id)
    if entry.pk not in squad.forming:
        messages.info(request, _("This team has fixtures, so change it with a substitution."))
        return redirect(entry)
    form = TeamForm(visit.posted, squad, squad.forming[entry.pk])
    if form.is_valid():
        with refusal_on_form(form):
            saved = teams.save_team(**_ours(squad), **visit.actor, **form.arguments())
            messages.success(request, _("%(team)s is saved.") % {"team": saved})
            return redirect(_page(squad))
    return visit.render("schools/team.html", form=form, school=school, entry=entry)


@for_teachers
@require_POST
def split_classes(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit, squad = _visit(request, school, league_id)
    form = SplitForm(visit.posted, squad)
    if form.is_valid():
        with refusal_on_form(form):
            made = teams.make_teams(**_ours(squad), **visit.actor, **form.cleaned_data)
            messages.success(request, _("New teams: %(n)s.") % {"n": made})
            return redirect(_page(squad))
    return _show(visit, squad, form=form)


@for_teachers
@require_POST
def share_lessons(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit, squad = _visit(request, school, league_id)
    form = LessonsForm(visit.posted, squad)
    if form.is_valid():
        with refusal_on_form(form):
            teams.set_lessons(**_ours(squad), lessons=form.lessons(), by=visit.user)
            messages.success(request, _("The lessons are saved."))
            return redirect(_page(squad))
    return _show(visit, squad, form=form)


@for_teachers
@require_POST
def confirm_teams(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit, squad = _visit(request, school, league_id)
    form = OldTeamsForm(visit.posted, last_season.on_offer(squad), squad.room)
    if form.is_valid():
        with refusal_on_form(form):
            ids = form.cleaned_data["teams"]
            renamed = last_season.enter_again(**_ours(squad), entry_ids=ids, **visit.actor)
            messages.success(request, _("Teams entered: %(n)s.") % {"n": len(ids)})
            for old, new in renamed.items():
                text = _("%(old)s is now %(new)s, since another team or a pupil has that name.")
                messages.info(request, text % {"old": old, "new": new})
            return redirect(_page(squad))
    return _show(visit, squad, form=form)


@for_teachers
@require_POST
def say_ready(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit, squad = _visit(request, school, league_id)
    with refusal_as_message(request):
        teams.say_ready(**_ours(squad), ready="ready" in request.POST, by=visit.user)
    return redirect(_page(squad))


@for_teachers
def start_again(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit, squad = _visit(request, school, league_id)
    if visit.posted is None:
        return visit.confirm(
            title=_("Remove all our teams"),
            intro=_("Their names and who is in them are lost. The pupils stay in their classes."),
            back=_page(squad),
        )
    with refusal_as_message(request):
        teams.start_again(**_ours(squad), by=visit.user)
    return redirect(_page(squad))


@for_teachers
def leave(request: SignedInRequest, school: School, league_id: str) -> HttpResponse:
    visit, squad = _visit(request, school, league_id)
    if visit.posted is None:
        return visit.confirm(
            title=_("Leave this league"),
            intro=_("Your teams in it are lost. To come back, you will need a new invitation."),
            back=_page(squad),
        )
    with refusal_as_message(request):
        leaving.leave(**_ours(squad), **visit.actor)
        messages.success(request, _("The organisers will see that your school is not coming."))
        return redirect("schools:leagues", school.pk)
    return redirect(_page(squad))


def _show(visit: Visit, squad: Squad, **refused: Any) -> HttpResponse:
    """A `form` that was refused takes the place of the fresh one of its kind."""
    fresh = {
        "team_form": TeamForm(None, squad),
        "split_form": SplitForm(None, squad),
        "lessons_form": LessonsForm(None, squad),
        "old_form": OldTeamsForm(None, last_season.on_offer(squad), squad.room),
    }
    sent = refused.get("form")
    said_ready = LeagueSchool.objects.filter(**_ours(squad), said_ready=True).exists()
    by_class: dict[int | None, list[object]] = {each.pk: [] for each in squad.classes}
    for entry in squad.entries:
        by_class.setdefault(squad.class_of(entry), []).append((entry, squad.members(entry)))
    return visit.render(
        "schools/teams.html",
        step=3,
        school=squad.school,
        squad=squad,
        classes=[(each, by_class[each.pk], squad.unplaced(each.pk)) for each in squad.classes],
        empty=by_class.get(None),
        is_ready=is_ready(said_ready, [len(entry.players) for entry in squad.entries]),
        **{name: sent if type(sent) is type(form) else form for name, form in fresh.items()},
        **refused,
    )


def _visit(request: SignedInRequest, school: School, league_id: str) -> tuple[Visit, Squad]:
    league = get_object_or_404(League.objects.filter(schools=school.organisation_id), pk=league_id)
    return Visit(request, league, timezone.now()), Squad(league, school)


def _ours(squad: Squad) -> dict[str, Any]:
    return {"league": squad.league, "school": squad.school}


def _page(squad: Squad) -> str:
    return reverse("schools:league_teams", args=[squad.school.pk, squad.league.pk])
