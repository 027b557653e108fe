"""What an organiser does about qualifiers, a knockout and a draw that stands."""

from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from core.refusals import refusal_as_message
from leagues.access import Visit, for_organisers, posted_only
from leagues.models import Division
from leagues.rules.qualifying import merit
from leagues.rules.standings import Standing
from leagues.season import knockouts
from leagues.season.due_draws import fixtures_lost_by_redrawing
from leagues.season.forms import ReasonForm, places_field, third_place_field
from leagues.tables.results import Results
from leagues.tables.stored import Contestant

RESERVES = 4


class Candidate(NamedTuple):
    team: Contestant
    standing: Standing
    division: Division | None  # If there are several.
    seed: int | None
    cannot_come: bool
    is_placed_by_lot: bool


@for_organisers
def qualifiers(visit: Visit) -> HttpResponse:
    results = Results(visit.league)
    if not (results.table_stage and results.knockout_stage):
        return redirect(visit.url("knockout"))
    if visit.posted is not None:
        shown = [int(pk) for pk in visit.posted.getlist("team") if pk.isdecimal() and len(pk) < 20]
        with refusal_as_message(visit.request):
            knockouts.confirm_qualifiers(league=visit.league, teams=shown, **visit.actor)
            messages.success(
                visit.request, _("The qualifiers are confirmed, and the draw is made.")
            )
            return redirect(visit.url("dashboard"))
        return redirect(visit.url("qualifiers"))
    return visit.render(
        "season/qualifiers.html",
        stage=results.knockout_stage,
        candidates=_candidates(results),
        qualifiers=results.qualifiers,
        is_settled=results.table_is_settled,
        can_change=visit.league.is_running and not results.knockout_has_begun,
    )


def _candidates(results: Results) -> list[Candidate]:
    """Those that go through, any that were passed over, and the next few in line."""
    seeded = [seed.entry_id for seed in results.seeds] or results.qualifiers
    in_line = [row for row in results.ranking if row.team not in results.gone]
    last = max((rank for rank, row in enumerate(in_line) if row.team in seeded), default=0)
    divisions = {each.pk: each for each in results.divisions if len(results.divisions) > 1}
    merits = [merit(row) for row in in_line]
    return [
        Candidate(
            team=results.teams[row.team],
            standing=row,
            division=divisions.get(results.teams[row.team].division_id or 0),
            seed=seeded.index(row.team) + 1 if row.team in seeded else None,
            cannot_come=results.entries[row.team].cannot_come,
            is_placed_by_lot=merits.count(merit(row)) > 1,
        )
        for rank, row in enumerate(in_line)
        if rank <= last + RESERVES or results.entries[row.team].cannot_come
    ]


@for_organisers
@posted_only
def attendance(visit: Visit, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(visit.league.entries, pk=entry_id)
    with refusal_as_message(visit.request):
        knockouts.set_attendance(entry=entry, can_come="can_come" in visit.posted, **visit.actor)
    return redirect(visit.url("qualifiers"))


@for_organisers
def knockout(visit: Visit) -> HttpResponse:
    results = Results(visit.league)
    stage = results.knockout_stage
    form = forms.Form(visit.posted)
    if results.table_stage:
        form.fields["places"] = places_field(initial=stage.places if stage else 0)
    form.fields["third_place"] = third_place_field(initial=bool(stage and stage.third_place))
    return visit.ask(
        form,
        partial(knockouts.set_knockout, league=visit.league),
        title=_("Change the knockout") if stage else _("Add a knockout"),
        intro=_("This can change until the knockout begins."),
        back=visit.url("dashboard"),
    )


@for_organisers
def redraw(visit: Visit, number: int) -> HttpResponse:
    matchday = get_object_or_404(visit.league.matchdays, number=number)
    results = Results(visit.league)
    form = ReasonForm(visit.posted)
    about: dict[str, Any] = {"matchday": matchday, "may_redraw": False}
    if matchday.draw_stands and knockouts.may_redraw(results, matchday):
        lost = fixtures_lost_by_redrawing(results, matchday)
        about |= {
            "may_redraw": True,
            "lines": results.lines(visit.league.fixtures.filter(pk__in=lost)),
        }
    return visit.ask(
        form,
        partial(knockouts.redraw, matchday=matchday),
        template="season/redraw.html",
        back=visit.url("dashboard"),
        **about,
    )
