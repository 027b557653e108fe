"""What leads a pupil to their class's whole-class game or race. Pairs need only their game."""

from collections.abc import Iterator
from datetime import datetime

from accounts.home_cards import Card
from accounts.models import User
from games.hooks import Part
from games.models import Side
from schools.lessons import services
from schools.models import LessonKind


def home_card(pupil: User, now: datetime) -> Card | None:
    if not (lesson := services.lesson_to_join(pupil.pk)):
        return None
    return Card("schools/lessons/home_card.html", {"is_race": lesson.kind == LessonKind.RACE})


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    """Whoever has finished early, or been stopped for the next activity, goes straight on."""
    game = side.game
    if game.origin != services.ORIGIN or not game.is_over:
        return
    if lesson := services.lesson_to_join(viewer.pk):
        context = {"is_race": lesson.kind == LessonKind.RACE}
        yield Part("ending", "schools/lessons/way_in.html", context)
