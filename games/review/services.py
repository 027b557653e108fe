"""Computing each review once: when it is first opened, or in the worker if a pupil played."""

import time
from datetime import datetime

from games.models import Game, Review, Side, Turn
from games.review import storage
from games.rules import score
from games.solver import Level
from games.solver.findings import Attempt

# The worker's jobs share a thread with the deadline sweep, so each run starts no review after this.
SECONDS_PER_RUN = 1
SIDES_PER_RUN = 50


class NotFinished(Exception):
    """Analysis of a live game would play it for the player."""


def review_of(side: Side) -> Review:
    if not side.game.is_over:
        raise NotFinished
    if stored := Review.objects.filter(side=side, analysis__isnull=False).first():
        return stored
    from games.solver.analysis import analyse  # Loads numpy.

    own = [turn for turn in side.game.turns if turn.seat == side.seat]
    counted = [turn for turn in side.game.turns if turn.seat != side.seat and turn.counted_by_id]
    never_slips = side.computer_level in (Level.STRONG, Level.PERFECT)
    # No lock is held meanwhile: turns never change once the result is final.
    analysis = analyse(side.game.space, _sheet(own), never_slips=never_slips)
    figures = {
        "analysis": storage.dump(analysis),
        "accuracy": analysis.accuracy,
        "guesses_made": sum(not turn.lost for turn in own),
        "clues_ignored": analysis.clues_ignored,
        "counts_made": len(counted),
        "miscounts": sum(turn.given != score(side.secret, turn.guess) for turn in counted),
    }
    return Review.objects.update_or_create(side=side, defaults=figures)[0]


def queue_pupils_reviews(game: Game, now: datetime) -> None:
    if game.turns:
        sides = {member.side_id for member in game.members if member.user.is_pupil}
        Review.objects.bulk_create([Review(side_id=side) for side in sides], ignore_conflicts=True)


def make_queued_reviews(now: datetime) -> None:
    queued = Review.objects.filter(analysis__isnull=True)
    stop_at = time.monotonic() + SECONDS_PER_RUN
    # In random order, so that workers seldom pick the same one and a bad one blocks no others.
    for review in queued.select_related("side__game").order_by("?")[:SIDES_PER_RUN]:
        review_of(review.side)
        if time.monotonic() > stop_at:
            return


def _sheet(turns: list[Turn]) -> list[Attempt]:
    sheet = []
    for position, turn in enumerate(turns):
        # A ruling strikes every turn played since the miscount, so the next one standing knew.
        standing = (
            later for later in range(position + 1, len(turns)) if not turns[later].struck_at
        )
        correction = turn.correction and (turn.correction, next(standing, len(turns)))
        sheet.append(Attempt(None if turn.lost else turn.guess, turn.given, correction or None))
    return sheet
