"""Making one record of two that are the same child."""

from datetime import datetime

from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from accounts import erasure
from accounts.models import User
from core.errors import Refused, Stale
from disputes.models import Case, Statement
from games.models import Game, Member, Side, Turn
from games.models.game import GameQuerySet
from leagues.models import LogLine, Message, Suggestion, Vote
from puzzles.daily import carrying_over as daily
from schools.leagues import places
from schools.lessons import personal_data as lessons
from schools.models import Act, Change, Piece, Pupil
from schools.pages import refresh_names
from schools.records import log

# What a pupil does in a game: the table, its field for who did it, and the way to the game.
DEEDS: list[tuple[type[Model], str, str]] = [
    (Member, "user", "game"),
    (Side, "spokesperson", "game"),
    (Turn, "made_by", "game"),
    (Turn, "counted_by", "game"),
    (Message, "author", "side__game"),
    (Suggestion, "author", "side__game"),
    (Vote, "voter", "suggestion__side__game"),
    (Case, "opened_by", "game"),
    (Statement, "author", "case__game"),
    (Piece, "user", "game"),
]


def games_between(first: Pupil, second: Pupil) -> GameQuerySet:
    seats = Member.objects.filter(user=first.pk)
    rivals = Member.objects.filter(user=second.pk, game__in=seats.values("game"))
    return Game.objects.filter(pk__in=rivals.exclude(side__in=seats.values("side")).values("game"))


@transaction.atomic
def merge(*, kept: Pupil, other: Pupil, details_of: Pupil, by: User, now: datetime) -> None:
    """`kept` keeps its card and alias, and gains all that the other did. The other is erased.

    Nobody can be on both sides of a game, so in one between the two the other is a former player.
    """
    erasure.hold([kept.user, other.user])
    fresh = kept.school.pupils.in_bulk([kept.pk, other.pk])
    if len(fresh) < 2:
        raise Stale(_("One of those records has gone since this page was opened."))
    between = games_between(kept, other)
    if between.live():
        raise Refused(_("These two are playing each other. Stop or finish that game first."))

    places.hand_over(other.user, kept.user, now)
    _hand_over_games(other.user, kept.user, besides=list(between))
    daily.merge(other.user, kept.user)
    lessons.hand_over(other, kept)
    for role in ("leaving", "joining"):
        LogLine.objects.filter(**{role: other.user}).update(**{role: kept.user})
    kept.homework.add(*other.homework.all())
    _keep_details(fresh[kept.pk], fresh[other.pk], fresh[details_of.pk])
    # Undoing the import that made one of the two would now take away the child's only record.
    Change.objects.filter(pupil=kept).delete()
    refresh_names(kept.school, [kept.pk])
    log.record(kept.school, Act.MERGE, by, now)
    erasure.erase(user=other.user, by=by, now=now)


def _hand_over_games(giver: User, taker: User, besides: list[Game]) -> None:
    sides = list(Side.objects.filter(member__user=giver).exclude(game__in=besides))
    # On one side together, they keep one seat and one vote.
    for seat in Member.objects.filter(user=taker, side__in=sides):
        twin = Member.objects.get(user=giver, side=seat.side_id)
        (seat if seat.left_at else twin).delete()
    voted_on = Vote.objects.filter(voter=taker).values("suggestion__side", "suggestion__number")
    for ballot in voted_on.filter(suggestion__side__in=sides):
        Vote.objects.filter(voter=giver, **ballot).delete()

    for model, who, game in DEEDS:
        deeds = model._default_manager.filter(**{who: giver}).exclude(**{f"{game}__in": besides})
        deeds.update(**{who: taker})
    for side in sides:
        if giver.pk in side.pad_authors.values():
            authors = side.pad_authors.items()
            side.pad_authors = {line: taker.pk if by == giver.pk else by for line, by in authors}
            side.save(update_fields=["pad_authors"])


def _keep_details(kept: Pupil, other: Pupil, chosen: Pupil) -> None:
    unchosen = other if chosen == kept else kept
    # A child who is still at the school is in the class of the record that says so.
    placed = unchosen if chosen.archived_at and not unchosen.archived_at else chosen
    years = kept.past_classes.values("year")
    kept.past_classes.add(*other.past_classes.exclude(year__in=years))
    Pupil.objects.filter(pk=kept.pk).update(
        name=chosen.name,
        reference=chosen.reference or unchosen.reference,
        school_class=placed.school_class_id,
        archived_at=placed.archived_at,
    )
