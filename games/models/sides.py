from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import models

from accounts.models import User
from core import sql
from games.models.game import Game
from games.rules import Action, Seat
from games.rules.deadlines import Span
from notifications.availability import sends_mail

PAD_NOTES_LIMIT = 2000


def games_to_move_in(user: User) -> list[str]:
    """The games of `Side.objects.played_by(user).to_move()`, which every board counts."""
    query = """
        SELECT side.game_id FROM games_member member
        JOIN games_side side ON side.id = member.side_id
        JOIN games_game game ON game.id = member.game_id
        WHERE member.user_id = %(user)s AND member.left_at IS NULL
            AND side.owes <> '' AND game.stopped_at IS NULL
        ORDER BY side.deadline NULLS LAST, side.owed_since
    """
    return [row["game_id"] for row in sql.select(query, user=user.pk)]


class SideQuerySet(models.QuerySet["Side"]):
    def played_by(self, user: User) -> "SideQuerySet":
        """The sides that this person may see: as `Game.side_of`, for lists."""
        still_in_sight = models.Q(member__left_at=None) | models.Q(game__result__isnull=False)
        return self.filter(still_in_sight, member__user=user)

    def live(self) -> "SideQuerySet":
        return self.filter(game__result=None)

    def to_move(self) -> "SideQuerySet":
        """Sides that owe an action in a running game, the most urgent first."""
        return self.exclude(owes="").filter(game__stopped_at=None).by_urgency()

    def counting_minutes(self) -> "SideQuerySet":
        """Those whose clock of minutes is running."""
        running = self.filter(runs_out_at__isnull=False, game__turn_minutes__isnull=False)
        return running.exclude(owes=Action.READY)

    def by_urgency(self) -> "SideQuerySet":
        return self.order_by(models.F("deadline").asc(nulls_last=True), "owed_since")


class Side(models.Model):
    """One player, one team or the computer, in one game."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    seat = models.PositiveSmallIntegerField()
    team_name = models.CharField(max_length=120, blank=True)
    computer_level = models.CharField(max_length=16, blank=True)
    spokesperson = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    secret = models.CharField(max_length=5, blank=True)

    # The number that a guess must name. A ruling skips one, which makes older forms stale.
    next_turn_number = models.PositiveSmallIntegerField(default=1)

    # At own pace, it has an earlier game of the match to finish first.
    is_queued = models.BooleanField(default=False)
    # A clock of minutes waits for it to come to the board. See `services.readiness`.
    is_awaited = models.BooleanField(default=False)

    # A copy of `Game.owed`, for lists and the sweep, and the clock that goes with it.
    owes = models.CharField(
        max_length=8, blank=True, choices=[(action.value, action.value) for action in Action]
    )
    owed_since = models.DateTimeField(null=True, blank=True)
    clock_number = models.PositiveIntegerField(default=0)
    extra_time = models.DurationField(default=timedelta)
    # When this clock stood still, as pairs of timestamps, so that shared time is given back once.
    standstills = models.JSONField(default=list, blank=True)
    runs_out_at = models.DateTimeField(null=True, blank=True)
    # The one moment that pages and mail give: that, or the game's closing date if it is sooner.
    deadline = models.DateTimeField(null=True, blank=True)
    # Counts this clock's further notices. Mail that was queued for an earlier one is dropped.
    deadline_moves = models.PositiveIntegerField(default=0)
    remind_at = models.DateTimeField(null=True, blank=True)
    reminded = models.BooleanField(default=False)
    # For closing dates: the open time it has kept the game waiting, earlier clocks only.
    kept_waiting = models.DurationField(default=timedelta)
    last_acted_at = models.DateTimeField(null=True, blank=True)

    # A `games.rules.pad.Mark` by the key of its cell.
    pad_marks = models.JSONField(default=dict, blank=True)
    pad_notes = models.TextField(max_length=PAD_NOTES_LIMIT, blank=True)
    # On a team's pad, the id of whoever wrote each line, so that it can be erased with them.
    pad_authors = models.JSONField(default=dict, blank=True)

    # Not stored: what changes made through this object have added to its pages' totals.
    announced = 0

    objects = SideQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_side_per_seat"),
            models.CheckConstraint(condition=models.Q(seat__in=[0, 1]), name="two_seats"),
        ]
        indexes = [
            models.Index(
                fields=["runs_out_at"],
                condition=models.Q(runs_out_at__isnull=False),
                name="running_clocks",
            ),
            models.Index(
                fields=["owed_since"],
                condition=models.Q(owed_since__isnull=False),
                name="sides_that_owe",
            ),
            models.Index(
                fields=["remind_at"],
                condition=models.Q(remind_at__isnull=False, reminded=False),
                name="reminders_to_send",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game_id}, seat {self.seat}"

    @property
    def place(self) -> Seat:
        return Seat(self.seat)

    @property
    def opponent(self) -> "Side":
        return self.game.sides[self.place.other]

    @property
    def is_team(self) -> bool:
        return bool(self.team_name)

    @property
    def players(self) -> list[User]:
        """The people on this side now."""
        return [
            member.user
            for member in self.game.members
            if member.side_id == self.pk and not member.left_at
        ]

    @property
    def counts_minutes(self) -> bool:
        """Its clock is one of minutes, and not the one of days that waits for it to come."""
        return bool(self.game.turn_minutes) and self.owes not in ("", Action.READY)

    @property
    def is_held_back(self) -> bool:
        """Its clock of minutes has yet to start, and it cannot play until then."""
        return self.is_awaited or (self.opponent.is_awaited and not self.game.own_pace)

    @property
    def stood_still(self) -> list[Span]:
        return [
            (datetime.fromtimestamp(start, UTC), datetime.fromtimestamp(end, UTC))
            for start, end in self.standstills
        ]

    @property
    def may_confer(self) -> bool:
        """A team talks, and writes on its pad, only while it owes an action in play."""
        return self.owes not in ("", Action.READY) and self.game.is_running

    @property
    def may_not_know_of_game(self) -> bool:
        """A challenge can be accepted days later, and only a mail would tell the challenger."""
        return self.game.abortable and not self.last_acted_at and not sends_mail()

    @property
    def mail_key(self) -> str:
        """The start of the key of any mail that tells this side of the action it now owes."""
        return f"turn:{self.pk}:{self.clock_number}:"


class Member(models.Model):
    """A person's place on a side. It outlasts their leaving, as the record of who played."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    side = models.ForeignKey(Side, models.CASCADE)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    left_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "user"], name="nobody_on_both_sides")
        ]

    def __str__(self) -> str:
        return str(self.user)
