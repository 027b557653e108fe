"""Who is in the middle of a game, so that a teacher is warned before it is upset."""

from django.db.models import QuerySet

from games.models import Member
from games.practice.services import ORIGIN as PRACTICE
from schools.models import Pupil


def in_a_game(pupils: QuerySet[Pupil]) -> set[int]:
    """Practice does not count, as nobody is kept waiting."""
    seated = Member.objects.filter(user__in=pupils.values("pk"), left_at=None, game__result=None)
    return set(seated.exclude(game__origin=PRACTICE).values_list("user", flat=True))
