"""Teams that have not moved, by school, and reminding their teachers once a day."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from core.errors import Stale
from games.mail import reader_of
from leagues.models import League
from leagues.season.idle_teams import Idle, idle_teams
from leagues.season.transactions import as_organiser
from notifications import letters, outbox
from notifications.models import OutgoingMail
from schools.leagues.members import schools_of, teachers_with_mail
from schools.models import LeagueSchool, School

KIND = "league_reminder"


@dataclass(frozen=True)
class IdleSchool:
    school: School
    teams: list[Idle]
    reminded_at: datetime | None
    was_reminded_today: bool

    @property
    def longest(self) -> Idle:
        return self.teams[0]


def by_school(league: League, idle: Iterable[Idle], now: datetime) -> list[IdleSchool]:
    teams = defaultdict(list)
    for each in idle:
        teams[each.entry.school_id].append(each)
    reminded = dict(LeagueSchool.objects.filter(league=league).values_list("school", "reminded_at"))
    day_of = league.timetable.day_of
    schools = [
        IdleSchool(
            school,
            teams[school.organisation_id],
            at := reminded.get(school.pk),
            at is not None and day_of(at) >= day_of(now),
        )
        for school in schools_of(league)
        if school.organisation_id in teams
    ]
    return sorted(schools, key=lambda each: -each.longest.waited.days)


def remind(
    *, league: League, school_ids: Collection[int], by: User, now: datetime
) -> dict[School, bool]:
    """Returns the schools that were reminded, each with whether a mail will reach it."""
    with as_organiser(league.pk, by) as league:
        chosen = [each for each in _idle_schools(league, now) if each.school.pk in school_ids]
        if not chosen:
            raise Stale(_("No team there is keeping a game waiting now."))
        if not (due := [each.school for each in chosen if not each.was_reminded_today]):
            raise Stale(_("A reminder has been sent today already."))
        teachers = teachers_with_mail(due)
        for school, readers in teachers.items():
            LeagueSchool.objects.update_or_create(
                league=league, school=school, defaults={"reminded_at": now}
            )
            key = f"{KIND}:{league.pk}:{school.pk}:{league.timetable.day_of(now)}"
            about = {"league": league.pk, "school": school.pk}
            outbox.enqueue(
                [outbox.Notice(KIND, f"{key}:{each.pk}", each, about) for each in readers], now=now
            )
        return {school: bool(readers) for school, readers in teachers.items()}


def compose(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    league = League.objects.in_play().filter(pk=mail.payload["league"]).first()
    school = reader_of(mail).schools.filter(pk=mail.payload["school"]).first()
    if not (league and school):
        return None
    teams = [each for each in _idle(league, now) if each.entry.school_id == school.organisation_id]
    if not teams:
        return None
    subject = ngettext(
        "%(league)s: %(n)s of your teams has not moved",
        "%(league)s: %(n)s of your teams have not moved",
        len(teams),
    ) % {"league": league, "n": len(teams)}
    url = letters.absolute_url(reverse("leagues:dashboard", args=[league.pk]))
    context = {"league": league, "school": school, "teams": teams, "url": url}
    return letters.write("schools/mail/reminder", context, subject=subject)


def _idle_schools(league: League, now: datetime) -> list[IdleSchool]:
    return by_school(league, _idle(league, now), now)


def _idle(league: League, now: datetime) -> list[Idle]:
    return idle_teams(league, league.fixtures.open().named(), now)
