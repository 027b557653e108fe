import string
from typing import TYPE_CHECKING, Any

from django.apps import apps
from django.db import connection, models
from django.db.models.functions import Coalesce
from django.db.transaction import TransactionManagementError
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property

from accounts.models import User
from core import sql
from games import rules
from games.models.options import AgreedOptions
from games.models.venue import PlayedAtVenue

if TYPE_CHECKING:
    from games.models.history import Turn
    from games.models.sides import Member, Side

# The `computer_level` of a side that keeps a secret and never guesses.
KEEPER = "keeper"
LOCK_BEARER = Coalesce("first_game", "pk", output_field=models.CharField())
# No joins: after waiting for the lock, PostgreSQL rereads only the locked row.
LOCK_BEARING_GAME = """
    SELECT * FROM games_game
    WHERE id = (SELECT COALESCE(first_game_id, id) FROM games_game WHERE id = %(game)s)
"""
PARTS_OF_GAME = "SELECT * FROM {table} WHERE game_id = %(game)s ORDER BY {order}"
PEOPLE_IN_GAME = """
    SELECT * FROM accounts_user
    WHERE id IN (SELECT user_id FROM games_member WHERE game_id = %(game)s)
"""


def new_game_id() -> str:
    return get_random_string(16, string.ascii_lowercase)


def outcome_from(
    verdict: str | None, ending: str | None, counts_as_verdict: str, counts_as_ending: str
) -> rules.Outcome | None:
    """`Game.outcome`, for a list that has read only these columns."""
    if not (verdict and ending):
        return None
    return rules.Outcome(
        rules.Verdict(counts_as_verdict or verdict), rules.Ending(counts_as_ending or ending)
    )


class GameQuerySet(models.QuerySet["Game"]):
    def lock(self, game_id: str) -> "Game":
        """A game shares the lock of its `first_game`, so one lock holds a whole match."""
        if not connection.in_atomic_block:
            raise TransactionManagementError("A game can be locked only in a transaction.")
        # On SQLite the transaction already holds the whole database.
        clause = "FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
        bearer = _one_game(f"{LOCK_BEARING_GAME} {clause}", game_id)
        return bearer if bearer.pk == game_id else self.read(game_id)

    def read(self, game_id: str) -> "Game":
        """As `get(pk=game_id)`, for the board."""
        return _one_game("SELECT * FROM games_game WHERE id = %(game)s", game_id)

    def hold(self) -> set[str]:
        """Take their locks in one fixed order, and give the ids of the rows that bear them."""
        bearers = Game.objects.filter(pk__in=self.values(bearer=LOCK_BEARER))
        in_order = bearers.select_for_update(no_key=True).order_by("pk")
        return set(in_order.values_list("pk", flat=True))

    def lock_all(self) -> list["Game"]:
        """Read once the locks are held, since whoever was waited for may have begun a game."""
        held = self.hold()
        chosen = Game.objects.filter(pk__in=self.values("pk")).order_by("started_at", "pk")
        return [game for game in chosen if game.series_id in held]

    def read_whole(self) -> dict[str, "Game"]:
        """By id, with their sides, members and turns, in three queries however many there are."""
        games: dict[str, Game] = {}
        sides = _rows_of("Side").filter(game__in=self)
        for side in sides.select_related("game").order_by("seat"):
            game = side.game = games.setdefault(side.game_id, side.game)
            if side.seat == rules.Seat.FIRST:
                game.sides, game.members, game.turns = [], [], []
            game.sides.append(side)
        members = _rows_of("Member").filter(game__in=games)
        for member in members.select_related("user").order_by("pk"):
            member.game = games[member.game_id]
            member.game.members.append(member)
        for turn in _rows_of("Turn").filter(game__in=games).order_by("pk"):
            turn.game = games[turn.game_id]
            turn.game.turns.append(turn)
        return games

    def live(self) -> "GameQuerySet":
        return self.filter(result=None)


class Game(AgreedOptions, PlayedAtVenue):
    """Its sides, members and turns are read once; services keep those lists up to date."""

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    # Set by whichever app starts the game, so that its hooks can skip others without a query.
    origin = models.CharField(max_length=16, blank=True)
    abortable = models.BooleanField(default=True)
    # One-to-one, so that no game can have two successors.
    follows = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="follower"
    )
    # Of its match, or of the replays that led to it. Empty for that game itself.
    first_game = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    is_replay = models.BooleanField(default=False)
    # An organiser has said "go", so a clock of minutes does not wait for the sides to come.
    starts_at_once = models.BooleanField(default=False)
    # A side has reported a problem. The turn page of any other game need not look for one.
    reported = models.BooleanField(default=False)

    started_at = models.DateTimeField()
    closes_at = models.DateTimeField(null=True, blank=True)  # A copy of its fixture's.
    stopped_at = models.DateTimeField(null=True, blank=True)
    stopped_for = models.JSONField(default=list, blank=True)
    held_result = models.OneToOneField(
        "Result", models.PROTECT, null=True, blank=True, related_name="+"
    )
    result = models.OneToOneField("Result", models.PROTECT, null=True, blank=True, related_name="+")
    finished_at = models.DateTimeField(null=True, blank=True)
    # Set while a replay or its fixture's result takes the place of its own. Ask `outcome`.
    counts_as_verdict = models.CharField(max_length=16, blank=True)
    counts_as_ending = models.CharField(max_length=16, blank=True)
    # How often its players have been told what it came to. Only the latest mail is written.
    times_told = models.PositiveSmallIntegerField(default=0)

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            *AgreedOptions.Meta.constraints,
            models.CheckConstraint(
                condition=models.Q(result=None, finished_at=None)
                | models.Q(result__isnull=False, finished_at__isnull=False, held_result=None),
                name="finished_means_a_final_result",
            ),
            models.CheckConstraint(
                condition=~models.Q(own_pace=True, by_hand=True), name="server_counts_at_own_pace"
            ),
        ]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("games:game", args=[self.pk])

    @cached_property
    def sides(self) -> list["Side"]:
        """Both sides, indexed by seat."""
        return self._read("Side", in_order_of="seat")

    @cached_property
    def members(self) -> list["Member"]:
        """Everyone who plays or has played, on both sides."""
        members = self._read("Member")
        people = {user.pk: user for user in sql.instances(User, PEOPLE_IN_GAME, game=self.pk)}
        for member in members:
            member.user = people[member.user_id]
        return members

    @cached_property
    def turns(self) -> list["Turn"]:
        """Every turn, struck or not, in the order played."""
        return self._read("Turn")

    @property
    def series_id(self) -> str:
        return self.first_game_id or self.pk

    @property
    def is_over(self) -> bool:
        """The result is final."""
        return self.result_id is not None

    @property
    def outcome(self) -> rules.Outcome | None:
        """What the game came to, for every page, mail and record. `result` is only its own."""
        if not (own := self.result):
            return None
        return outcome_from(own.verdict, own.ending, self.counts_as_verdict, self.counts_as_ending)

    @property
    def is_running(self) -> bool:
        return not (self.is_over or self.held_result_id or self.stopped_at)

    @property
    def can_be_watched(self) -> bool:
        """At own pace, the players themselves may not see the other sheet."""
        return self.is_over or not self.own_pace

    @property
    def can_abort(self) -> bool:
        return self.abortable and not self.turns

    @property
    def is_practice(self) -> bool:
        return any(side.computer_level for side in self.sides)

    @property
    def is_solo(self) -> bool:
        """One player cracks the computer's secret, and hides none."""
        return self.sides[rules.Seat.SECOND].computer_level == KEEPER

    @property
    def is_between_strangers(self) -> bool:
        """Set phrases are not a school's rule here, nor something that two teams agreed on."""
        if not self.presets_only or self.is_practice:
            return False
        if self.organisation_id:
            return not any(member.user.is_pupil for member in self.members)
        return not self.sides[0].is_team

    @property
    def space(self) -> rules.CodeSpace:
        return rules.CodeSpace(
            rules.Variant(self.variant), self.leading_zero, frozenset(self.blocked_words)
        )

    def side_of(self, user: User) -> "Side | None":
        """The side whose view this person may see. Leaving a team ends that until the result."""
        for member in self.members:
            if member.user_id == user.pk and (self.is_over or not member.left_at):
                return next(side for side in self.sides if side.pk == member.side_id)
        return None

    def position(self) -> rules.Position:
        first, second = self.sides
        standing = tuple(turn.as_played() for turn in self.turns if not turn.struck_at)
        secrets, blocked = (first.secret, second.secret), frozenset(self.blocked_words)
        return rules.Position(self.options, secrets, standing, blocked, self.is_solo)

    def owed(self, position: rules.Position) -> dict[rules.Seat, rules.Action]:
        owed = rules.owed(position)
        if owed and self.turn_minutes:
            ready = {side.place: rules.Action.READY for side in self.sides if side.is_awaited}
            if self.own_pace:
                owed = {seat: ready.get(seat, action) for seat, action in owed.items()}
            else:
                owed = ready or owed
        return {seat: action for seat, action in owed.items() if not self.sides[seat].is_queued}

    def guesses_to_crack(self, seat: int) -> int | None:
        """Struck turns count, since the side kept what they taught it."""
        own, secret = [t for t in self.turns if t.seat == seat], self.sides[1 - seat].secret
        return len(own) if any(t.guess == secret and not t.struck_at for t in own) else None

    def _read(self, model_name: str, in_order_of: str = "id") -> list[Any]:
        """Every move and board reads these, and the ORM would take twice as long to ask."""
        model = _rows_of(model_name).model
        query = PARTS_OF_GAME.format(table=model._meta.db_table, order=in_order_of)
        parts = sql.instances(model, query, game=self.pk)
        for part in parts:
            part.game = self
        return parts


def _one_game(query: str, game_id: str) -> Game:
    for game in sql.instances(Game, query, game=game_id):
        return game
    raise Game.DoesNotExist


def _rows_of(model_name: str) -> models.Manager[Any]:
    """By name, because those models import this one."""
    manager: models.Manager[Any] = apps.get_model("games", model_name).objects
    return manager
