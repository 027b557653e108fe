"""The parts that schools add to other pages."""

from typing import Any

from django import template
from django.utils import timezone

from accounts.models import User
from leagues.access import Visit
from leagues.models import League
from leagues.season.idle_teams import Idle
from schools.leagues import guest_schools, reminders
from schools.leagues.overview import overview_of
from schools.models import School

register = template.Library()


@register.inclusion_tag("leagues/schools/idle_teams.html")
def idle_teams(visit: Visit, idle: list[Idle]) -> dict[str, Any]:
    """Only a league of several schools is grouped, and nobody reminds their own school."""
    league = visit.league
    schools = reminders.by_school(league, idle, visit.now) if len(visit.schools) > 1 else []
    to_remind = [
        each.school.pk
        for each in schools
        if visit.organises
        and not each.was_reminded_today
        and each.school.organisation_id not in visit.organisations
    ]
    return {"visit": visit, "idle": idle, "schools": schools, "to_remind": to_remind}


@register.inclusion_tag("leagues/schools/latest_announcement.html")
def latest_announcement(visit: Visit | None, folded: bool = False) -> dict[str, Any]:
    """It is `folded` on a page that a teacher may be showing to a class."""
    if not (visit and visit.league.is_for_schools and visit.looks_after):
        return {}
    latest = visit.league.announcements.select_related("by").first()
    return {"announcement": latest, "folded": folded}


@register.inclusion_tag("leagues/schools/not_ready.html")
def schools_not_ready(visit: Visit) -> dict[str, Any]:
    """For an organiser who is about to publish."""
    if not visit.league.is_for_schools:
        return {}
    overview = overview_of(visit.league, visit.now)
    return {
        "league": visit.league,
        "not_ready": [
            each.school
            for each in overview.entered
            if not each.is_ready and each.school.organisation_id not in visit.organisations
        ],
        "unanswered": [each.invitation.label for each in overview.unanswered if each.is_open],
    }


@register.inclusion_tag("leagues/schools/invited.html")
def league_invitations(user: User, school: School | str = "") -> dict[str, Any]:
    """With a school, also the drafts that it has joined and that have none of its teams."""
    waiting = guest_schools.waiting_for(user, timezone.now())
    context: dict[str, Any] = {"league_invitations": waiting}
    if isinstance(school, School):
        drafts = League.objects.filter(schools=school.organisation_id, state=League.State.DRAFT)
        empty = drafts.exclude(entries__school=school.organisation_id)
        context |= {"school": school, "awaiting_teams": empty}
    return context
