"""Telling open pages that a league has changed."""

from django.db.models import Q

from games.models import Organisation
from games.services.pages import refresh_pages_of_staff
from leagues.models import Entry, Fixture, League


def refresh_homes(league: League) -> None:
    """Those of its organisers, and of the teachers at all its schools."""
    refresh_pages_of_staff([league.organisation_id, *league.schools.values_list("pk", flat=True)])


def refresh_homes_about(fixture: Fixture) -> None:
    """A region's other schools are spared: each would hear of a hundred fixtures a week."""
    schools = Entry.objects.filter(pk__in=[fixture.first_id, fixture.second_id]).values("school")
    organisers = League.objects.filter(pk=fixture.league_id).values("organisation")
    refresh_pages_of_staff(Organisation.objects.filter(Q(pk__in=schools) | Q(pk__in=organisers)))
