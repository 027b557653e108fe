"""What leagues ask of schools, and what they must hear when a school's people change."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from games.models import Organisation
from leagues import hooks
from leagues.locks import lock_all_of
from leagues.models import Act, Entry, League
from leagues.season import date_warnings
from leagues.season.league_settings import dismiss
from leagues.season.log_writing import record
from leagues.setup.drafts import discard
from leagues.teams import roster
from schools.models import Pupil, School


def schools(organisations: QuerySet[Organisation]) -> list[hooks.School]:
    return [
        hooks.School(
            organisation_id=school.organisation_id,
            calendar_id=school.calendar_id,
            name=school.name,
            blocked_words=school.blocked_words,
            leagues_path=reverse("schools:leagues", args=[school.pk]),
        )
        for school in School.objects.filter(organisation__in=organisations)
    ]


def pupils(organisation_id: int) -> list[User]:
    current = (
        Pupil.objects.current().filter(school__organisation=organisation_id).select_related("user")
    )
    return [pupil.user for pupil in current]


def date_warnings_for(school: School, now: datetime) -> list[str]:
    """What the school's holidays have done to the leagues that it hosts or visits."""
    lines = []
    for league in League.objects.filter(schools=school.organisation_id, state=League.State.RUNNING):
        found = date_warnings.of_season(league, now)
        own = [
            clash
            for clash in found.clashes
            if clash.school.organisation_id == school.organisation_id
        ]
        overrun = found.overrun if league.host_id == school.organisation_id else None
        lines += [f"{league}: {warning}" for warning in (overrun, *own) if warning]
    return lines


def take_out_of_teams(leavers: Collection[Pupil], now: datetime) -> None:
    """For pupils who are archived. A team that this leaves short shows on the organiser's page."""
    in_teams = Entry.objects.filter(team__memberships__user__in=[each.pk for each in leavers])
    unfinished = League.objects.filter(pk__in=in_teams.values("league")).exclude(
        state=League.State.CLOSED
    )
    gone = {pupil.pk for pupil in leavers}
    lock_all_of(list(User.objects.filter(pk__in=gone)))
    for league in unfinished.order_by("pk"):
        for entry in in_teams.filter(league=league).distinct().with_players():
            for player in [each for each in entry.players if each.pk in gone]:
                assert entry.team
                roster.remove_member(team=entry.team, player=player, now=now)
                if league.is_running:
                    about = {"entry": entry, "school_id": entry.school_id, "leaving": player}
                    record(league, Act.LINEUP, None, now, "", **about)


def teacher_left(school: School, teacher: User) -> None:
    """They stop organising a hosted league. Left with nobody, it passes to other teachers."""
    hosted = League.objects.exclude(host=None)
    organised = hosted.filter(schools=school.organisation, organisation__staff=teacher)
    for league_id in list(organised.order_by("pk").values_list("pk", flat=True)):
        league = League.objects.lock(league_id)
        if league.schools.filter(staff=teacher).exists():
            continue
        dismiss(league, teacher)
        if league.organisers().filter(is_active=True).exists():
            continue
        teachers = User.objects.filter(is_active=True)
        heirs = teachers.filter(organisations=school.organisation) or teachers.filter(
            organisations__in=league.schools.all()
        )
        league.organisation.staff.add(*heirs)
        if league.is_draft and not heirs:
            discard(league)
