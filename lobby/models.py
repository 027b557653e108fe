import string
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import AgreedOptions, Game
from games.rules import CodeSpace, Variant

CHALLENGE_LIFETIME = timedelta(days=14)


def new_token() -> str:
    return get_random_string(20, string.ascii_lowercase)


class FirstMove(models.TextChoices):
    """As the challenger says it."""

    COIN_TOSS = "toss", _("Coin toss")
    ME = "me", _("Me")
    YOU = "you", _("My friend")


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self, now: datetime) -> "ChallengeQuerySet":
        return self.filter(state=Challenge.State.OPEN, expires_at__gt=now)


class Challenge(AgreedOptions):
    """An offer of a game: to whoever has the link, to one player, or to an address."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        CANCELLED = "cancelled"

    token = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # With `email` set, this is the address's owner if it has one. The challenger is never told.
    invitee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    email = models.EmailField(blank=True, db_index=True)
    # The challenger's, until the challenge closes.
    secret = models.CharField(max_length=5, blank=True)
    first_move = models.CharField(max_length=4, choices=FirstMove, default=FirstMove.COIN_TOSS)
    rematch_of = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="+")

    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="+")

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(state="accepted", game__isnull=False)
                | (~models.Q(state="accepted") & models.Q(game=None)),
                name="accepted_means_a_game",
            ),
            models.CheckConstraint(
                condition=~models.Q(invitee=models.F("challenger")), name="no_self_challenge"
            ),
        ]

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("lobby:invitation", args=[self.token])

    @property
    def space(self) -> CodeSpace:
        return CodeSpace(Variant(self.variant), self.leading_zero)

    @property
    def addressee(self) -> str:
        """Who it is for, as the challenger named them. Empty for a plain link."""
        return self.email or (self.invitee.display_name if self.invitee else "")

    def is_open(self, now: datetime) -> bool:
        return self.state == self.State.OPEN and now < self.expires_at

    def is_for(self, user: User) -> bool:
        """A mailed link is for whoever holds it: they may sign up with another address."""
        is_personal = self.invitee_id is not None and not self.email
        return user.pk != self.challenger_id and (not is_personal or user.pk == self.invitee_id)


class BlockQuerySet(models.QuerySet["Block"]):
    def between(self, one: User, other: User) -> "BlockQuerySet":
        return self.filter(
            models.Q(blocker=one, blocked=other) | models.Q(blocker=other, blocked=one)
        )


class Block(models.Model):
    """Neither person can challenge the other. Games already begun go on."""

    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
