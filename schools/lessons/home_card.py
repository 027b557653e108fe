from datetime import datetime

from accounts.home_cards import Card
from accounts.models import User
from schools.lessons import services
from schools.models import LessonKind


def for_a_pupil(user: User, now: datetime) -> Card | None:
    """Pairs need none: the game itself is on the page."""
    if not (lesson := services.lesson_to_join(user.pk)):
        return None
    return Card("schools/lessons/home_card.html", {"is_race": lesson.kind == LessonKind.RACE})
