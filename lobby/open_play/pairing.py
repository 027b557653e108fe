"""Taking a stranger's challenge, or leaving one for a stranger to take."""

from dataclasses import asdict
from datetime import datetime
from random import SystemRandom
from zlib import crc32

from django.db import connection, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from games.models import Game, Side
from games.services import moves
from games.services.starting import Entrant, start_game
from games.services.transactions import at_the_board
from lobby.challenges import mail
from lobby.challenges import services as challenges
from lobby.models import CHALLENGE_LIFETIME, Challenge, OpenGame
from lobby.open_play import admission, marking, presence
from lobby.open_play.abandoning import TIME_TO_TURN_UP
from lobby.open_play.choosing import choose
from lobby.open_play.paces import Pace

MOST_GAMES_OVER_DAYS = 10
QUEUE_LOCK = crc32(b"lobby.open_play")


class AlreadyPlaying(Stale):
    def __init__(self, game: Game) -> None:
        super().__init__(_("You have this game going. Play it, or give them a minute to come."))
        self.game = game


@transaction.atomic
def seek(*, player: User, pace: Pace, now: datetime) -> Game | Challenge:
    """A game with someone who was waiting, or else the player's one challenge at this pace."""
    own, fitting = _queue_up(player, pace, now)
    if fitting:
        return _pair(choose(player, fitting), player, own, now)
    if own and (pace == Pace.NOW or not own.is_open(now)):
        own.created_at = now
    return _leave_open(own or _new_challenge(player, pace, now), now)


@transaction.atomic
def resume(*, challenge: Challenge, now: datetime) -> Game | Challenge:
    """Go on with a wait for right now. Pages ask by themselves, so it never begins a new one."""
    player = challenge.challenger
    own, fitting = _queue_up(player, Pace.NOW, now)
    if not (own and own == challenge and presence.can_resume(own, now)):
        raise Stale(_("You are no longer waiting."))
    return _pair(choose(player, fitting), player, own, now) if fitting else _leave_open(own, now)


@transaction.atomic
def take(*, player: User, challenge_id: int, now: datetime) -> Game:
    if wanted := Challenge.objects.listed().filter(pk=challenge_id).first():
        if wanted.game and wanted.game.side_of(player):
            return wanted.game
        own, fitting = _queue_up(player, Pace.of(wanted), now)
        if wanted in fitting:
            return _pair(fitting[fitting.index(wanted)], player, own, now)
    # The same words for every cause, one of which is a block.
    raise Stale(_("That player is no longer waiting. Choose another, or press “Find a game”."))


@transaction.atomic
def withdraw(*, challenge: Challenge, now: datetime) -> Game | None:
    """Gives the game, if someone was quicker."""
    challenge = Challenge.objects.select_for_update().get(pk=challenge.pk)
    if challenge.state in Challenge.UNANSWERED:
        challenges.close(challenge, Challenge.State.CANCELLED, now)
    return challenge.game


def give_up_on_absentees(*, player: User, now: datetime) -> None:
    """Call off their games for right now to which the other side has not come."""
    for game_id in [side.game_id for side in presence.sides_playing_now(player)]:
        with at_the_board(game_id, player, now) as side:
            if side.game.is_running and side.game.can_abort and _is_absent(side.opponent, now):
                moves.abort(game_id=game_id, player=player, now=now)


def _is_absent(side: Side, now: datetime) -> bool:
    return side.is_awaited and now - (side.owed_since or now) >= TIME_TO_TURN_UP


def _queue_up(player: User, pace: Pace, now: datetime) -> tuple[Challenge | None, list[Challenge]]:
    """Their own unanswered challenge at this pace, and those that they may take. All are locked."""
    _wait_for_the_queue()
    challenges.hold(player)
    admission.insist_admitted(player, now)
    _insist_on_room(player, pace, now)
    theirs = Q(challenger=player, state__in=Challenge.UNANSWERED)
    on_offer = Q(pk__in=admission.on_offer_to(player, now), state=Challenge.State.OPEN)
    at_this_pace = Challenge.objects.listed().filter(turn_minutes__isnull=pace == Pace.DAYS)
    found = list(at_this_pace.filter(theirs | on_offer).select_for_update().order_by("pk"))
    own = next((each for each in found if each.challenger_id == player.pk), None)
    others = (each for each in found if each.challenger_id != player.pk)
    return own, admission.without_the_kept_out(others, now)


def _wait_for_the_queue() -> None:
    """One at a time, or two who come together would each find nobody, and both wait.

    An empty queue has no row to lock. This comes before any row lock, so it closes no circle.
    On SQLite the transaction already holds the whole database.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [QUEUE_LOCK])


def _insist_on_room(player: User, pace: Pace, now: datetime) -> None:
    if pace == Pace.NOW:
        for side in presence.sides_playing_now(player):
            if not _is_absent(side.opponent, now):
                raise AlreadyPlaying(side.game)
        return
    live = Side.objects.played_by(player).live().filter(game__origin=OpenGame.ORIGIN)
    if live.filter(game__turn_minutes=None).count() >= MOST_GAMES_OVER_DAYS:
        message = _(
            "You have %(n)s games going with people from here. Finish one to start another."
        )
        raise Refused(message % {"n": MOST_GAMES_OVER_DAYS})


def _new_challenge(player: User, pace: Pace, now: datetime) -> Challenge:
    challenges.check_limits(player, None, "", now)
    return Challenge(
        **asdict(pace.options), challenger=player, is_listed=True, presets_only=True, created_at=now
    )


def _leave_open(challenge: Challenge, now: datetime) -> Challenge:
    lifetime = presence.LEASE_OF_A_PRESS if challenge.turn_minutes else CHALLENGE_LIFETIME
    challenge.state, challenge.expires_at = Challenge.State.OPEN, now + lifetime
    challenge.save()
    challenges.show(challenge)
    return challenge


def _pair(challenge: Challenge, player: User, own: Challenge | None, now: datetime) -> Game:
    """Both choose their secrets at the board, so that asking for a game takes one press."""
    entrants = [Entrant([challenge.challenger], told_by_caller=True), Entrant([player])]
    SystemRandom().shuffle(entrants)
    game = challenge.game = start_game(
        options=challenge.options,
        first=entrants[0],
        second=entrants[1],
        venue=challenge.venue,
        origin=OpenGame.ORIGIN,
        now=now,
    )
    marking.mark(game)
    challenges.close(challenge, Challenge.State.ACCEPTED, now)
    if own:
        challenges.close(own, Challenge.State.CANCELLED, now)
    if Pace.of(challenge) == Pace.DAYS:
        mail.send_acceptance(challenge, game, now)
    return game
