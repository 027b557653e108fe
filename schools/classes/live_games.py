"""Who is in the middle of a game, so that a teacher is warned before it is upset."""

from django.db.models import QuerySet

from games.models import Member
from schools.models import Pupil


def in_a_game(pupils: QuerySet[Pupil]) -> set[int]:
    """The computer does not count, as it does not mind being kept waiting."""
    seated = Member.objects.filter(user__in=pupils.values("pk"), left_at=None, game__result=None)
    return set(seated.exclude(game__side__computer_level__gt="").values_list("user", flat=True))
