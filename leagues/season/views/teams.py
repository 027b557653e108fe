"""What an organiser or a teacher does to a team."""

from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.names import names_seen_by
from leagues.access import Visit, for_organisers, for_staff
from leagues.models import Entry
from leagues.rules.formats import Format, Kind
from leagues.season import entries, lineups, team_names
from leagues.season.forms import (
    ReasonForm,
    UsernameField,
    division_field,
    person_field,
    team_name_field,
)


@for_staff
def substitute(visit: Visit, entry_id: int) -> HttpResponse:
    entry = _own_team(visit, entry_id)
    names = names_seen_by(visit.user, entry.players)
    form = ReasonForm(
        visit.posted,
        optional=visit.league.is_draft,
        leaving=person_field(_("Who leaves the team?"), entry.players, names, _("Nobody")),
        joining=_joining_field(visit, entry),
    )
    return visit.ask(
        form,
        partial(lineups.substitute, entry=entry),
        title=_("Substitute a player"),
        intro=_("This works in the middle of a game. Someone from another team leaves that team."),
        **_about(entry),
    )


@for_staff
def spokesperson(visit: Visit, entry_id: int) -> HttpResponse:
    entry = _own_team(visit, entry_id)
    names = names_seen_by(visit.user, entry.players)
    player = person_field(_("Spokesperson"), entry.players, names, _("A different one each game"))
    player.initial = entry.team and entry.team.spokesperson_id
    return visit.ask(
        ReasonForm(visit.posted, optional=visit.league.is_draft, player=player),
        partial(lineups.name_spokesperson, entry=entry),
        title=_("Change the spokesperson"),
        intro=_("The player you choose takes over at once, in any game that is being played."),
        **_about(entry),
    )


@for_staff
def rename(visit: Visit, entry_id: int) -> HttpResponse:
    entry = _entry(visit, entry_id)
    if entry.team and visit.organises and not visit.manages(entry):
        offered = [(name, name) for name in team_names.names_offered(entry)]
        name: forms.Field = forms.ChoiceField(label=_("Team name"), choices=offered)
        intro = _("This team is another school's. Its own teachers can type a different name.")
    else:
        name = team_name_field(initial=str(_own_team(visit, entry_id)))
        intro = _("Everyone who can see the league sees this name, so it cannot hold a pupil's.")
    return visit.ask(
        ReasonForm(visit.posted, optional=True, name=name),
        partial(lineups.rename, entry=entry),
        title=_("Rename the team"),
        intro=intro,
        **_about(entry),
    )


@for_organisers
def withdraw(visit: Visit, entry_id: int) -> HttpResponse:
    entry = _entry(visit, entry_id)
    if entries.would_drop_out(entry, visit.now):
        intro = _(
            "It has played under half of its fixtures, so it and its results leave the table."
        )
    elif visit.league.format != Format(Kind.ROUND_ROBIN):
        intro = _(
            "Its results stand. It is left out of any draw still to be made, "
            "and loses any other fixture by a walkover."
        )
    else:
        intro = _("It has played at least half of its fixtures. The rest become walkovers.")
        intro += " " + _("It ranks below all who stay.")
    return visit.ask(
        ReasonForm(visit.posted),
        partial(entries.withdraw, entry=entry),
        title=_("Withdraw from the league"),
        intro=intro,
        **_about(entry),
    )


@for_organisers
def reinstate(visit: Visit, entry_id: int) -> HttpResponse:
    entry = _entry(visit, entry_id)
    return visit.ask(
        ReasonForm(visit.posted),
        partial(entries.reinstate, entry=entry),
        title=_("Bring back into the league"),
        intro=_("Its results count again, and the fixtures that it missed are played."),
        **_about(entry),
    )


@for_organisers
def admit(visit: Visit, entry_id: int) -> HttpResponse:
    entry = _entry(visit, entry_id)
    intro = _("It meets everyone in its division. Some matchdays may have two of its fixtures.")
    if not visit.league.stages.filter(kind=Kind.ROUND_ROBIN).exists():
        intro = _("It is in the draw from the first matchday that has not begun.")
    elif visit.league.entries.exclude(lesson=entry.lesson).exists():
        intro += " " + _("Against teams that are not in its lesson, it plays at its own pace.")
    return visit.ask(
        ReasonForm(visit.posted, division=division_field(visit.league.divisions.all())),
        partial(entries.admit, entry=entry),
        title=_("Add to the league"),
        intro=intro,
        **_about(entry),
    )


def _joining_field(visit: Visit, entry: Entry) -> forms.Field:
    if not visit.league.is_for_schools:
        return UsernameField(label=_("Who joins it? Give their username."), required=False)
    others = visit.league.entries.active().filter(school=entry.school_id).with_players()
    team_of = {player.pk: other for other in others for player in other.players}
    pupils = [pupil for pupil in lineups.pupils_for(entry) if team_of.get(pupil.pk) != entry]
    pupils.sort(key=lambda pupil: pupil.pk in team_of)
    names = {
        pk: f"{name} ({team_of.get(pk) or _('no team')})"
        for pk, name in names_seen_by(visit.user, pupils).items()
    }
    return person_field(_("Who joins it?"), pupils, names, _("Nobody"))


def _entry(visit: Visit, entry_id: int) -> Entry:
    return get_object_or_404(visit.league.entries.with_players(), pk=entry_id)


def _own_team(visit: Visit, entry_id: int) -> Entry:
    entry = _entry(visit, entry_id)
    if not (entry.team and visit.manages(entry)):
        raise PermissionDenied(_("Only the people who look after this team can change it."))
    return entry


def _about(entry: Entry) -> dict[str, Any]:
    return {"subject": entry, "back": entry.get_absolute_url()}
