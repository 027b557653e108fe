"""A pupil's suggestion in a whole-class game: all that a lesson holds beyond its games."""

from datetime import datetime
from typing import Any

from accounts.models import User
from core.live.changes import announce
from games.topics import games_under
from games.wording.codes import code_in_words
from schools.models import Idea, Pupil, School


def export(user: User) -> dict[str, Any]:
    ideas = Idea.objects.filter(pupil=user.pk)
    codes = [code_in_words(idea.code, idea.game.space) for idea in ideas]
    return {"suggestions_to_the_class": codes} if user.is_pupil else {}


def note_erasure(user: User, by: User | None, now: datetime) -> None:
    """Their row takes the suggestion with it. A lesson's screens must hear that both have gone."""
    schools = School.objects.filter(pupils=user.pk)
    announce(*map(games_under, schools.values_list("organisation", flat=True)))


def hand_over(giver: Pupil, taker: Pupil) -> None:
    answered = Idea.objects.filter(pupil=taker).values("game")
    Idea.objects.filter(pupil=giver).exclude(game__in=answered).update(pupil=taker)
