"""Making and answering a classmate's challenge.

It is a `Challenge` with no secret, link or mail. Every change takes the school's lock, so none
can cross a change to the class.
"""

from dataclasses import asdict
from datetime import datetime, timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.topics import affairs_of
from core.errors import Refused, Stale
from core.live.changes import announce
from games.models import Game, Member
from games.rules import Options, Variant
from games.services.starting import Entrant, start_game
from lobby.challenges.services import close
from lobby.models.challenges import Challenge, ChallengeQuerySet
from schools.models import Pupil, School, SchoolClass
from schools.models.pupils import PupilQuerySet

ORIGIN = "classmates"
LIFETIME = timedelta(days=3)
# Longer than an offer lasts, so that nobody can keep one on another child's page.
ASK_AGAIN_AFTER = timedelta(days=7)
MOST_WAITING = 3
MOST_A_DAY = 10


def classmates_of(pupil: Pupil) -> PupilQuerySet:
    """Those whom they may challenge or answer, as things stand now. Mostly nobody."""
    allowed = Pupil.objects.current().filter(school_class__pupils_may_challenge=True)
    own_class = allowed.filter(pk=pupil.pk).values("school_class")
    return allowed.filter(school_class__in=own_class, user__is_active=True).exclude(pk=pupil.pk)


def offers_of(pupil: Pupil) -> ChallengeQuerySet:
    return Challenge.objects.filter(Q(challenger=pupil.pk) | Q(invitee=pupil.pk))


def not_to_be_asked(pupil: Pupil, now: datetime) -> dict[int, str]:
    """Why not, by classmate. Whatever came of an offer, only a yes allows another that week."""
    lately = offers_of(pupil).filter(game=None, created_at__gt=now - ASK_AGAIN_AFTER)
    asked = lately.filter(challenger=pupil.pk).values_list("invitee", flat=True)
    asking = lately.open(now).filter(invitee=pupil.pk).values_list("challenger", flat=True)
    going = Game.objects.live().filter(origin=ORIGIN, member__user=pupil.pk)
    playing = Member.objects.filter(game__in=going).values_list("user", flat=True)
    return {
        **dict.fromkeys(asked, _("You have asked them this week.")),
        **dict.fromkeys(asking, _("They have asked you already.")),
        **dict.fromkeys(playing, _("You are playing them now.")),
    }


@transaction.atomic
def allow(*, school_class: SchoolClass, is_allowed: bool, now: datetime) -> None:
    """Games that have begun go on."""
    school = school_class.school
    school.lock()
    if (
        not school.classes.current()
        .filter(pk=school_class.pk)
        .update(pupils_may_challenge=is_allowed)
    ):
        raise Refused(_("That class has ended."))
    _end_offers_that_cannot_stand(school, now)
    announce(*map(affairs_of, school_class.pupils.values_list("pk", flat=True)))


@transaction.atomic
def challenge(*, pupil: Pupil, classmate: Pupil, variant: Variant, now: datetime) -> Challenge:
    """Two who ask each other for the same game, as both may after the last, get it at once."""
    pupil.school.lock()
    if not classmates_of(pupil).contains(classmate):
        raise Refused(_("You cannot challenge them just now."))
    if (
        theirs := offers_of(pupil)
        .open(now)
        .filter(challenger=classmate.pk, variant=variant)
        .first()
    ):
        theirs.game = accept(offer=theirs, pupil=pupil, now=now)
        return theirs
    if reason := not_to_be_asked(pupil, now).get(classmate.pk):
        raise Refused(_("%(reason)s Pick someone else.") % {"reason": reason})
    made = Challenge.objects.filter(challenger=pupil.pk)
    if made.open(now).count() >= MOST_WAITING:
        text = _("You are waiting for %(n)s answers. Wait for one before you ask anyone else.")
        raise Refused(text % {"n": MOST_WAITING})
    if made.filter(created_at__gt=now - timedelta(days=1)).count() >= MOST_A_DAY:
        raise Refused(_("That is a lot of challenges for one day. Try again tomorrow."))
    announce(affairs_of(pupil.pk), affairs_of(classmate.pk))
    return Challenge.objects.create(
        **asdict(Options(variant=variant)),
        challenger_id=pupil.pk,
        invitee_id=classmate.pk,
        presets_only=True,
        created_at=now,
        expires_at=now + LIFETIME,
    )


@transaction.atomic
def accept(*, offer: Challenge, pupil: Pupil, now: datetime) -> Game:
    """Both then choose their secrets in the game. A coin decides who guesses first."""
    offer = _lock(offer, pupil)
    if offer.invitee_id != pupil.pk:
        raise Refused(_("This challenge is for someone else."))
    if offer.game:
        return offer.game
    if not (offer.is_open(now) and classmates_of(pupil).filter(pk=offer.challenger_id).exists()):
        raise Stale(_("That challenge is over."))
    first, second = SystemRandom().sample([offer.challenger, pupil.user], 2)
    game = offer.game = start_game(
        options=offer.options,
        first=Entrant([first]),
        second=Entrant([second]),
        venue=School.objects.get(pk=pupil.school_id).venue,
        origin=ORIGIN,
        now=now,
    )
    close(offer, Challenge.State.ACCEPTED, now)
    return game


@transaction.atomic
def drop(*, offer: Challenge, pupil: Pupil, now: datetime) -> None:
    """Its maker takes it back, or the classmate says no."""
    offer = _lock(offer, pupil)
    if offer.game_id:
        raise Stale(_("That game has begun."))
    if offer.is_open(now):
        is_own = offer.challenger_id == pupil.pk
        close(offer, Challenge.State.CANCELLED if is_own else Challenge.State.DECLINED, now)


def follow_the_register(school: School) -> None:
    now = timezone.now()
    if _cannot_stand(school, now).exists():  # Mostly there are none, and no lock is needed.
        with transaction.atomic():
            school.lock()
            _end_offers_that_cannot_stand(school, now)


def _lock(offer: Challenge, pupil: Pupil) -> Challenge:
    pupil.school.lock()
    return offers_of(pupil).select_for_update().get(pk=offer.pk)


def _cannot_stand(school: School, now: datetime) -> ChallengeQuerySet:
    waiting = Challenge.objects.open(now).filter(challenger__pupil__school=school)
    standing = waiting.filter(
        challenger__pupil__school_class__pupils_may_challenge=True,
        challenger__pupil__school_class=F("invitee__pupil__school_class"),
        challenger__pupil__archived_at=None,
        invitee__pupil__archived_at=None,
    )
    return waiting.exclude(pk__in=standing)


def _end_offers_that_cannot_stand(school: School, now: datetime) -> None:
    for offer in _cannot_stand(school, now).select_for_update(of=["self"]).order_by("pk"):
        close(offer, Challenge.State.CANCELLED, now)
