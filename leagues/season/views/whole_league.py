"""The organiser's pages, and what they do to the league as a whole."""

from functools import partial

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from core.http import is_htmx
from core.live import watches
from core.refusals import refusal_as_message
from leagues.access import Visit, for_organisers, for_staff, posted_only
from leagues.models import League
from leagues.season import (
    calendars,
    date_warnings,
    dates,
    end_of_season,
    league_settings,
    listing,
    log_reading,
)
from leagues.season.forms import DaysForm, LeagueNameForm, ReasonForm, UsernameField, day_field
from leagues.season.progress import progress_of
from leagues.season.successors import recent_appointments
from leagues.season.to_do import to_do_list_for
from leagues.topics import table_of
from notifications.letters import absolute_url

LINES_PER_PAGE = 50


@for_staff
def dashboard(visit: Visit) -> HttpResponse:
    if visit.league.is_draft:
        return redirect(visit.league)
    watch = watches.watch(
        visit.request, table_of(visit.league.pk), gate=visit.league.organisation_id
    )
    visit.league.refresh_from_db(fields=["state", "paused_at"])  # It was read before the stamp.
    live = {"watch": watch, "progress": progress_of(visit.league, visit.now)}
    if is_htmx(visit.request):
        return visit.render("season/progress.html", **live)
    to_do = to_do_list_for(
        visit.league, visit.user, visit.now, organises=visit.organises, schools=visit.organisations
    )
    appointments = recent_appointments(visit.league, visit.now)
    return visit.render(
        "season/dashboard.html", tab="dashboard", to_do=to_do, appointments=appointments, **live
    )


@for_staff
def log(visit: Visit) -> HttpResponse:
    lines = Paginator(log_reading.with_subjects(visit.league.log.all()), LINES_PER_PAGE)
    page = lines.get_page(visit.request.GET.get("page"))
    return visit.render(
        "season/log.html", tab="log", page=page, told=log_reading.told_to(visit, page)
    )


@for_organisers
def settings(visit: Visit) -> HttpResponse:
    league = visit.league
    organisers = list(league.organisers())
    return visit.render(
        "season/settings.html",
        tab="settings",
        organisers=organisers,
        may_be_listed=listing.may_be_listed(league),
        finals=league.matchdays.filter(stage__on_finals_day=True, opened_at=None).first(),
        breaks=calendars.breaks(league, league.timetable.day_of(visit.now)),
        date_warnings=date_warnings.of_season(league, visit.now),
        site=absolute_url(""),
        next_season=League.objects.seen_by(visit.user).filter(follows=league).first(),
    )


@for_organisers
def rename(visit: Visit) -> HttpResponse:
    return visit.ask(
        LeagueNameForm(visit.posted, initial={"name": visit.league.name}),
        partial(league_settings.rename, league=visit.league),
        title=_("Rename the league"),
        back=visit.url("settings"),
    )


@for_organisers
def pause(visit: Visit) -> HttpResponse:
    return visit.ask(
        ReasonForm(visit.posted),
        partial(dates.pause, league=visit.league),
        title=_("Pause the league"),
        intro=_("Every game stands still, and nothing opens or closes until you resume."),
        back=visit.url("dashboard"),
    )


@for_organisers
def resume(visit: Visit) -> HttpResponse:
    return visit.ask(
        ReasonForm(visit.posted, optional=True),
        partial(dates.resume, league=visit.league),
        title=_("Resume the league"),
        intro=_("Closing dates and matchdays move back to make up for the lost time."),
        back=visit.url("dashboard"),
    )


@for_organisers
def close_days(visit: Visit) -> HttpResponse:
    return visit.ask(
        _days_form(visit),
        partial(calendars.close_days, league=visit.league),
        title=_("Add a break"),
        intro=_("Nothing opens or closes on these days. Dates move back to make room."),
        back=visit.url("dates" if visit.league.is_draft else "settings"),
    )


@for_organisers
def reopen_days(visit: Visit) -> HttpResponse:
    return visit.ask(
        _days_form(visit),
        partial(calendars.reopen_days, league=visit.league),
        title=_("Play on these days after all"),
        back=visit.url("dates" if visit.league.is_draft else "settings"),
    )


def _days_form(visit: Visit) -> DaysForm:
    form = DaysForm(visit.posted, optional=visit.league.is_draft)
    form.initial = {name: visit.request.GET.get(name) for name in ("first_day", "last_day")}
    return form


@for_organisers
def last_day(visit: Visit) -> HttpResponse:
    overrun = date_warnings.of_season(visit.league, visit.now).overrun
    day = day_field(_("Last day"), initial=overrun.ends_on if overrun else visit.league.last_day)
    return visit.ask(
        ReasonForm(visit.posted, optional=True, day=day),
        partial(dates.move_last_day, league=visit.league),
        title=_("Change the last day"),
        intro=_("No matchday moves. You are warned of any that runs past this day."),
        back=visit.url("settings"),
    )


@for_organisers
def add_organiser(visit: Visit) -> HttpResponse:
    form = forms.Form(visit.posted)
    form.fields["person"] = UsernameField(label=_("Their username"))
    return visit.ask(
        form,
        partial(league_settings.add_organiser, league=visit.league),
        title=_("Add an organiser"),
        intro=_("They can do all that you can, and rule on disputes in games they do not play in."),
        back=visit.url("settings"),
    )


@for_organisers
def drop_organiser(visit: Visit, user_id: int) -> HttpResponse:
    person = get_object_or_404(visit.league.organisers(), pk=user_id)
    if visit.posted is None:
        intro = _("They stop running the league. Only another organiser can add them again.")
        if visit.league.is_for_schools:
            intro += " " + _(
                "They could read the invitations, so any that a new school has not answered "
                "stop working. Send those again from Schools."
            )
        return visit.confirm(
            title=_("Remove this organiser"),
            subject=person,
            intro=intro,
            back=visit.url("settings"),
        )
    with refusal_as_message(visit.request):
        league_settings.drop_organiser(league=visit.league, person=person, **visit.actor)
        messages.success(visit.request, _("%(name)s is no longer an organiser.") % {"name": person})
    return redirect("leagues:leagues" if person == visit.user else visit.url("settings"))


@for_organisers
@posted_only
def toggle_setting(visit: Visit, what: str) -> HttpResponse:
    on, league = "on" in visit.request.POST, visit.league
    with refusal_as_message(visit.request):
        if what == "opening":
            league_settings.set_opening(league=league, by_itself=on, **visit.actor)
        elif what == "listing":
            league_settings.set_listed(league=league, on=on, **visit.actor)
        elif what in league_settings.LINKS:
            league_settings.set_link(league=league, link=what, on=on, **visit.actor)
        else:
            raise Http404
    return redirect(f"{visit.url('settings')}#{what}")


@for_organisers
def close_season(visit: Visit) -> HttpResponse:
    form = ReasonForm(visit.posted, optional=True)
    league = visit.league
    if league.fixtures.scheduled().exists() or league.matchdays.filter(is_drawn=False).exists():
        label = _("Void the fixtures that have not begun, and draw no more")
        form.fields["void_the_rest"] = forms.BooleanField(label=label, required=False)
    return visit.ask(
        form,
        partial(end_of_season.close_season, league=visit.league),
        title=_("Close the season"),
        intro=_("The table becomes final. Every game and dispute must be settled first."),
        back=visit.url("dashboard"),
    )


@for_organisers
def reopen_season(visit: Visit) -> HttpResponse:
    return visit.ask(
        ReasonForm(visit.posted),
        partial(end_of_season.reopen_season, league=visit.league),
        title=_("Reopen the season"),
        intro=_("Results can then be corrected."),
        back=visit.url("dashboard"),
    )
