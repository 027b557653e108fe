"""The page that a club's entry link leads to."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.access import SignedInRequest, no_pupils
from core.refusals import refusal_as_message, refusal_on_form
from games.wording.options import describe_options
from leagues.access import Visit, for_members
from leagues.models import League, Team
from leagues.season.forms import team_name_field
from leagues.setup import entering


class EntryForm(forms.Form):
    """The button that was pressed says how they enter. With none, they start a team."""

    name = team_name_field(required=False)
    join = forms.IntegerField(required=False, min_value=1, max_value=2**62)


@no_pupils
@never_cache
def enter(request: SignedInRequest, token: str) -> HttpResponse:
    open_leagues = League.objects.exclude(state=League.State.CLOSED)
    return show_entry_page(request, get_object_or_404(open_leagues, join_token=token))


def show_entry_page(request: SignedInRequest, league: League) -> HttpResponse:
    """For someone who has its link, or has found it open to all."""
    visit = Visit(request, league, timezone.now())
    if league.entries.of(visit.user).exists():
        return redirect(visit.url("entered"))
    own_teams = Team.objects.independent().filter(captain=visit.user)
    form = EntryForm(visit.posted)
    form.fields["bring"] = forms.ModelChoiceField(own_teams, required=False)
    if form.is_valid():
        with refusal_on_form(form):
            _enter(visit, **form.cleaned_data)
            return redirect(visit.url("entered"))
    entries = league.entries.with_players()
    return visit.render(
        "setup/enter.html",
        form=form,
        own_teams=own_teams,
        forming=[entry for entry in entries if entering.is_forming(league, entry)],
        rules=describe_options(league.options),
    )


@for_members
def entered(visit: Visit) -> HttpResponse:
    entry = visit.league.entries.of(visit.user).with_players().first()
    if not (entry and entering.is_forming(visit.league, entry)) or visit.league.is_for_schools:
        return redirect(visit.league)
    return visit.render("setup/entered.html", entry=entry)


@for_members
def leave(visit: Visit) -> HttpResponse:
    if visit.posted is None:
        return visit.confirm(
            title=_("Leave this league"),
            intro=_("If you are your team's last player, the team is deleted.")
            if visit.league.has_teams
            else _("To play after all, you must enter again."),
            back=visit.url("entered"),
        )

    with refusal_as_message(visit.request):
        entering.leave(league=visit.league, player=visit.user, now=visit.now)
        messages.success(visit.request, _("You have left the league."))
    return redirect("leagues:leagues")


def _enter(visit: Visit, name: str, join: int | None, bring: Team | None) -> None:
    league, player, now = visit.league, visit.user, visit.now
    if not league.has_teams:
        entering.enter_alone(league=league, player=player)
    elif join:
        entering.join_team(league=league, player=player, entry_id=join, now=now)
    elif bring:
        others = [each for each in bring.players if each != player]
        entering.start_team(
            league=league, player=player, name=bring.name, teammates=others, now=now
        )
    else:
        entering.start_team(league=league, player=player, name=name, now=now)
