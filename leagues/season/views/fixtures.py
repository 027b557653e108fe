"""What an organiser does to a fixture or a matchday."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from leagues.access import Visit, for_organisers
from leagues.models import Fixture
from leagues.season import closing, dates, decisions, opening
from leagues.season.forms import AwardForm, PaperForm, ReasonForm, day_field


@for_organisers
def award(visit: Visit, fixture_id: int) -> HttpResponse:
    fixture = _fixture(visit, fixture_id)
    return visit.ask(
        AwardForm(visit.posted, fixture),
        partial(decisions.decide, fixture=fixture),
        title=_("Give a result"),
        intro=_("Any game that is being played ends. You can take the result back later."),
        **_about(fixture),
    )


@for_organisers
def paper(visit: Visit, fixture_id: int) -> HttpResponse:
    fixture = _fixture(visit, fixture_id)

    def enter(first: int, second: int, **rest: Any) -> None:
        decisions.decide(fixture=fixture, award=Fixture.Award.PAPER, score=(first, second), **rest)

    return visit.ask(
        PaperForm(visit.posted, fixture),
        enter,
        title=_("Enter a paper result"),
        intro=_("A drawn game counts for neither side. Any game on the site ends."),
        **_about(fixture),
    )


@for_organisers
def undo(visit: Visit, fixture_id: int) -> HttpResponse:
    fixture = _fixture(visit, fixture_id)
    return visit.ask(
        ReasonForm(visit.posted),
        partial(decisions.undo, fixture=fixture),
        title=_("Take the result back"),
        intro=_("The games count again. One that the result ended starts afresh."),
        **_about(fixture),
    )


@for_organisers
def postpone(visit: Visit, fixture_id: int) -> HttpResponse:
    fixture = _fixture(visit, fixture_id)
    return visit.ask(
        ReasonForm(visit.posted, day=day_field(_("New opening day"))),
        partial(dates.postpone, fixture=fixture),
        title=_("Postpone"),
        intro=_("Both sides get as many playing days as before. A game that has begun waits."),
        **_about(fixture),
    )


@for_organisers
def extend(visit: Visit, fixture_id: int) -> HttpResponse:
    fixture = _fixture(visit, fixture_id)
    return visit.ask(
        ReasonForm(visit.posted, day=day_field(_("New closing day"))),
        partial(dates.extend, fixture=fixture),
        title=_("Move the closing date"),
        intro=_("If the closing date has already ended a game, that game starts afresh."),
        **_about(fixture),
    )


@for_organisers
def open_matchday(visit: Visit, number: int) -> HttpResponse:
    matchday = get_object_or_404(visit.league.matchdays, number=number)
    return visit.ask(
        ReasonForm(visit.posted, optional=True),
        partial(opening.open_matchday, matchday=matchday),
        title=_("Open the matchday now"),
        intro=_("Its games start at once, and so do their clocks of minutes. Is everyone there?")
        if matchday.stage.on_finals_day
        else _("Its games start at once."),
        subject=matchday,
        back=visit.url("dashboard"),
    )


@for_organisers
def postpone_matchday(visit: Visit, number: int) -> HttpResponse:
    matchday = get_object_or_404(visit.league.matchdays, number=number)
    title, intro = (
        _("Postpone the matchday"),
        _("The matchdays after it move back too, if they have to."),
    )
    if matchday.stage.on_finals_day:
        title, intro = _("Move the finals day"), _("All of it that has not started moves together.")
    return visit.ask(
        ReasonForm(visit.posted, day=day_field(_("New opening day"))),
        partial(dates.postpone_matchday, matchday=matchday),
        title=title,
        intro=intro,
        subject=matchday,
        back=f"{visit.url('fixtures')}?matchday={number}",
    )


@for_organisers
def extend_matchday(visit: Visit, number: int) -> HttpResponse:
    matchday = get_object_or_404(visit.league.matchdays, number=number)
    return visit.ask(
        ReasonForm(visit.posted, day=day_field(_("New closing day"))),
        partial(dates.extend_matchday, matchday=matchday),
        title=_("Give more time"),
        intro=_("This is for every fixture of the matchday that is still being played."),
        subject=matchday,
        back=visit.url("dashboard"),
    )


@for_organisers
def end_matchday(visit: Visit, number: int) -> HttpResponse:
    matchday = get_object_or_404(visit.league.matchdays, number=number)
    return visit.ask(
        ReasonForm(visit.posted, optional=True),
        partial(closing.end_matchday, matchday=matchday),
        title=_("End this matchday now"),
        intro=_(
            "Each unfinished fixture is decided as a closing date would decide it. One that has "
            "not opened is void, and one in dispute waits for its ruling."
        ),
        subject=matchday,
        is_final=True,
        back=visit.url("dashboard"),
    )


def _fixture(visit: Visit, fixture_id: int) -> Fixture:
    return get_object_or_404(visit.league.fixtures.named(), pk=fixture_id)


def _about(fixture: Fixture) -> dict[str, Any]:
    return {"subject": fixture, "back": fixture.get_absolute_url()}
