"""The guided set-up: name, rules, teams, dates, preview."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, no_pupils, signed_in
from core.refusals import refusal_as_message, refusal_on_form
from games.wording.options import describe_options
from leagues.access import Visit, for_organisers, for_staff, posted_only
from leagues.models import League
from leagues.season import calendars, date_warnings, listing
from leagues.season.forms import LeagueNameForm
from leagues.season.schools import schools_among
from leagues.setup import drafts, entering, planning
from leagues.setup.forms import DatesForm, DivisionsForm, FormatForm, NewLeagueForm, RulesForm
from leagues.setup.next_season import start_next_season, suggested_name
from leagues.setup.plan import never_meet, plan_of
from notifications.letters import absolute_url


@signed_in
def my_leagues(request: SignedInRequest) -> HttpResponse:
    leagues = League.objects.seen_by(request.user).order_by("-created_at")
    newest_first = sorted(leagues, key=lambda league: league.state == League.State.CLOSED)
    return render(request, "leagues/setup/leagues.html", {"leagues": newest_first})


@no_pupils
def new(request: SignedInRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    schools = schools_among(request.user.organisations.all())
    form = NewLeagueForm(posted, schools, request.GET.get("who", ""))
    if form.is_valid():
        with refusal_on_form(form):
            league = drafts.create_league(**form.arguments(), by=request.user, now=timezone.now())
            drafts.start_from_last_rules(league=league, by=request.user)
            return redirect("leagues:rules", league.pk)
    context = {"form": form, "step": 1}
    return render(request, "leagues/setup/new.html", context, status=422 if form.errors else 200)


@for_organisers
def rules(visit: Visit) -> HttpResponse:
    if not visit.league.is_draft:
        return redirect(visit.league)
    form = RulesForm(visit.posted, visit.league)

    if form.is_valid():
        with refusal_on_form(form):
            drafts.set_rules(
                league=visit.league,
                options=form.chosen_options(),
                game_count=form.cleaned_data["game_count"],
                cycles=form.cleaned_data["cycles"],
                by=visit.user,
            )
            return redirect(visit.url("entries"))
    return visit.render("setup/rules.html", form=form, step=2)


@for_organisers
def entries(visit: Visit) -> HttpResponse:
    if not visit.league.is_draft:
        return redirect(visit.league)
    if visit.league.host_id and visit.own_schools:
        return redirect(visit.own_schools[0][1])
    if visit.league.is_for_schools:
        return redirect("schools:league_schools", visit.league.pk)
    entered = visit.league.entries.with_players()
    return visit.render(
        "setup/entries.html",
        entries=entered,
        has_entered=any(visit.user in entry.players for entry in entered),
        site=absolute_url(""),
        may_be_listed=listing.may_be_listed(visit.league),
        step=3,
    )


@for_staff
def remove_entry(visit: Visit, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(visit.league.entries.named(), pk=entry_id)
    if not (visit.organises or visit.manages(entry)):
        raise PermissionDenied(_("Only the people who look after this team can remove it."))
    if visit.posted is None:
        return visit.confirm(
            title=_("Remove from the league"),
            subject=entry,
            intro=_("The team is deleted, with its name and its list of players.")
            if entry.team
            else _("To play after all, they must enter again."),
            back=entry.get_absolute_url(),
        )
    done = _("%(team)s has been taken out.") % {"team": entry}
    with refusal_as_message(visit.request):
        entering.remove_entry(entry=entry, by=visit.user)
        messages.success(visit.request, done)
    return redirect(visit.league)


@for_organisers
def dates(visit: Visit) -> HttpResponse:
    league = visit.league
    if not league.is_draft:
        return redirect(league)
    today = league.timetable.day_of(visit.now)
    form = DatesForm(visit.posted, league, today)
    # The buttons for breaks save the form on their way, so that nothing typed is lost.
    detour = visit.request.POST.get("detour", "")
    is_done = not (detour.startswith(league.get_absolute_url()) and detour.isprintable())
    if form.is_valid():
        with refusal_on_form(form):
            drafts.set_dates(league=league, divide=is_done, **visit.actor, **form.arguments())
            return redirect(visit.url("preview") if is_done else detour)
    return visit.render(
        "setup/dates.html", form=form, breaks=calendars.breaks(league, today), step=4
    )


@for_organisers
def preview(visit: Visit) -> HttpResponse:
    league = visit.league
    if not league.is_draft:
        return redirect(league)
    plan = plan_of(league, visit.now)
    matchdays = plan.matchdays()
    windows = [matchday.window for matchday in matchdays]
    proposal, has_lessons = plan.proposed_divisions(), never_meet(plan.entries)
    is_one_division = list(plan.divisions.values()) == [plan.entries]
    return visit.render(
        "setup/preview.html",
        step=5,
        plan=plan,
        problems=plan.problems(),
        matchdays=matchdays,
        date_warnings=date_warnings.of_draft(league, windows, visit.now),
        proposal=[len(division) for division in proposal],
        is_as_proposed=is_one_division and len(proposal) == 1 and not has_lessons,
        has_lessons=has_lessons,
        rules=describe_options(league.options),
    )


@for_organisers
def choose_format(visit: Visit) -> HttpResponse:
    league = visit.league
    if not league.is_draft:
        return redirect(league)
    form = FormatForm(visit.posted, plan_of(league, visit.now).format)
    if form.is_valid():
        with refusal_on_form(form):
            planning.choose_format(league=league, chosen=form.chosen(), **visit.actor)
            return redirect(visit.url("preview"))
    return visit.render("setup/format.html", form=form, step=5)


@for_organisers
def divisions(visit: Visit) -> HttpResponse:
    league = visit.league
    if not league.is_draft:
        return redirect(league)
    form = DivisionsForm(visit.posted, plan_of(league, visit.now))
    if form.is_valid():
        with refusal_on_form(form):
            planning.arrange(league=league, **form.arguments(), by=visit.user)
            return redirect(visit.url("preview"))
    return visit.render("setup/divisions.html", form=form, step=5)


@for_organisers
@posted_only
def propose(visit: Visit) -> HttpResponse:
    together = "together" in visit.request.POST
    with refusal_as_message(visit.request):
        planning.accept_proposal(league=visit.league, keep_together=together, **visit.actor)
    return redirect(visit.url("preview"))


@for_organisers
@posted_only
def publish(visit: Visit) -> HttpResponse:
    with refusal_as_message(visit.request):
        planning.publish(league=visit.league, **visit.actor)
        messages.success(visit.request, _("The league is published."))
    visit.league.refresh_from_db()
    return redirect(visit.url("preview" if visit.league.is_draft else "dashboard"))


@for_organisers
def delete(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.confirm(
            title=_("Delete this draft"),
            intro=_("Its entries and dates are deleted too. This cannot be undone."),
            back=visit.url("settings"),
        )
    with refusal_as_message(visit.request):
        drafts.delete_draft(league=visit.league, by=visit.user)
        messages.success(visit.request, _("The draft has been deleted."))
    return redirect("leagues:leagues")


@for_organisers
def next_season(visit: Visit) -> HttpResponse:
    form = LeagueNameForm(visit.posted, initial={"name": suggested_name(visit.league.name)})
    if form.is_valid():
        with refusal_on_form(form):
            start_next_season(league=visit.league, **visit.actor, **form.cleaned_data)
            messages.success(
                visit.request, _("Here is the draft. Check the entries, then set the dates.")
            )
            return redirect("leagues:entries", League.objects.get(follows=visit.league).pk)
    return visit.render(
        "season/ask.html",
        form=form,
        title=_("Start next season from this one"),
        intro=_(
            "You get a draft with the same rules. The same schools are invited at once, "
            "and each one's teachers confirm which of its teams play again."
        )
        if visit.league.is_for_schools
        else _("You get a draft with the same rules and entries."),
        back=visit.url("settings"),
    )
