import string
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import AgreedOptions, Game, Venue
from games.rules import CodeSpace, Variant
from leagues.models import Team
from leagues.rules.match_score import MOST_GAMES
from lobby.models.blocks import Block

CHALLENGE_LIFETIME = timedelta(days=14)
REFUSAL_SHOWN_FOR = timedelta(days=7)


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

    def listed(self) -> "ChallengeQuerySet":
        return self.filter(is_listed=True)

    def sent_to(self, user: User) -> "ChallengeQuerySet":
        """By name, as a captain, or to an address that they have confirmed since."""
        address = User.objects.filter(pk=user.pk, email_verified=True).exclude(email="")
        blocks = Block.objects.between(user, models.OuterRef("challenger"))
        to_address = (
            models.Q(invitee=None, email__in=address.values("email"))
            & ~models.Q(challenger=user)
            & ~models.Exists(blocks)
        )
        return self.filter(
            models.Q(invitee=user) | models.Q(invited_team__captain=user) | to_address
        )

    def sent_by(self, user: User) -> "ChallengeQuerySet":
        return self.filter(models.Q(challenger=user, team=None) | models.Q(team__captain=user))

    def with_parties(self) -> "ChallengeQuerySet":
        return self.select_related("challenger", "invitee", "team__captain", "invited_team")


class Challenge(AgreedOptions):
    """An offer of a game or a match: to a player, an address, a team, or whoever has the link.

    One that `is_listed` is for any stranger, and only `lobby.open_play` may answer it.
    """

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        CANCELLED = "cancelled"
        LAPSED = "lapsed"  # It was listed for right now, and its page has been closed.

    UNANSWERED = (State.OPEN, State.LAPSED)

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
    game_count = models.PositiveSmallIntegerField(default=1)
    # Between teams, whoever is captain at the time acts for each.
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    invited_team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    presets_only = models.BooleanField(default=False)
    is_listed = models.BooleanField(default=False)
    rematch_of = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="+")

    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    # Once declined, it stays on the challenger's home page for a while.
    shown_until = models.DateTimeField(null=True, blank=True)
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True, related_name="+")

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        constraints = [
            *AgreedOptions.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(state="accepted", game__isnull=False)
                | (~models.Q(state="accepted") & models.Q(game=None)),
                name="accepted_means_a_game",
            ),
            models.CheckConstraint(
                condition=~models.Q(invitee=models.F("challenger")), name="no_self_challenge"
            ),
            models.CheckConstraint(
                condition=models.Q(game_count__range=(1, MOST_GAMES)),
                name="a_challenge_for_one_to_fifteen_games",
            ),
            models.CheckConstraint(
                condition=models.Q(team=None, invited_team=None)
                | models.Q(team__isnull=False, invitee=None, email="", secret=""),
                name="only_a_team_challenges_a_team",
            ),
            models.CheckConstraint(
                condition=models.Q(is_listed=False)
                | models.Q(presets_only=True, invitee=None, email="", team=None),
                name="a_listed_challenge_is_for_any_stranger",
            ),
        ]
        indexes = [models.Index(fields=["state", "expires_at"], name="open_challenges")]

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("lobby:waiting" if self.is_listed else "lobby:invitation", args=[self.token])

    @property
    def venue(self) -> Venue:
        return Venue(presets_only=self.presets_only)

    @property
    def space(self) -> CodeSpace:
        return CodeSpace(Variant(self.variant), self.leading_zero)

    @property
    def owner(self) -> User | None:
        """Who can cancel it. Nobody, once the challenging team has closed."""
        return self.team.captain if self.team else self.challenger

    @property
    def sender(self) -> str:
        return str(self.team) if self.team else self.challenger.display_name

    @property
    def addressee(self) -> str:
        """Who it is for, as the challenger named them. Empty for a plain link."""
        if self.invited_team:
            return str(self.invited_team)
        return self.email or (self.invitee.display_name if self.invitee else "")

    def is_open(self, now: datetime) -> bool:
        return self.state == self.State.OPEN and now < self.expires_at

    def is_for(self, user: User) -> bool:
        """A mailed link is for whoever holds it: they may sign up with another address."""
        if self.is_listed:
            return False
        if self.invited_team:
            return user.pk == self.invited_team.captain_id
        is_personal = self.invitee_id is not None and not self.email
        return user != self.owner and (not is_personal or user.pk == self.invitee_id)
