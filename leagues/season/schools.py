"""What a league may know of the schools in it."""

from django.db.models import QuerySet

from games.models import Calendar, Organisation, Venue
from games.rules import OpenDays
from leagues import hooks
from leagues.models import League


def schools_among(organisations: QuerySet[Organisation]) -> dict[int, hooks.School]:
    return {
        school.organisation_id: school for find in hooks.schools for school in find(organisations)
    }


def schools_in(league: League) -> dict[int, hooks.School]:
    """By the id of each school's organisation."""
    return schools_among(league.schools.all()) if league.is_for_schools else {}


def visitors(league: League) -> list[tuple[hooks.School, OpenDays]]:
    schools = [
        each for each in schools_in(league).values() if each.organisation_id != league.host_id
    ]
    calendars = Calendar.objects.prefetch_related("days_off").in_bulk(
        [school.calendar_id for school in schools]
    )
    return [(school, calendars[school.calendar_id].open_days()) for school in schools]


def venue_of(league: League) -> Venue:
    """A word that any of its schools blocks is blocked in all its games."""
    schools = schools_in(league).values()
    blocked = frozenset(word for school in schools for word in school.blocked_words)
    presets_only = league.is_for_schools or league.has_strangers
    return Venue(league.calendar, league.organisation, blocked, presets_only)
