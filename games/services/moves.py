"""What a player can do at the board."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts.models import User
from core.errors import Refused, Stale
from games import rules
from games.errors import AlreadyTried
from games.models import Game, Side, Turn
from games.practice.opponent import computer_turn
from games.rules.deadlines import DAY
from games.services import clocks, endings, readiness
from games.services.progress import carry_on
from games.services.starting import pick_secret
from games.services.transactions import at_the_board, moving, speaking
from games.wording.codes import code_in_words, explain_flaw, explain_impossible_clue


def say_ready(*, game_id: str, player: User, now: datetime) -> Game:
    """Pages say this by themselves, so saying it when it is not asked for is no mistake."""
    with at_the_board(game_id, player, now) as side:
        is_asked = side.owes == rules.Action.READY and side.game.is_running
        if is_asked and side.spokesperson_id == player.pk:
            readiness.arrive(side, now)
        return side.game


@sensitive_variables()
def lock_secret(*, game_id: str, player: User, text: str | None, now: datetime) -> Game:
    """With no text, the site picks the secret."""
    with moving(game_id, player, now) as side:
        game = side.game
        if game.is_solo:
            raise Stale(_("You need no secret in this game."))
        if side.secret:
            raise Stale(_("Your secret is already locked. It cannot be changed."))
        shown = _secrets_shown_before(game)
        try:
            side.secret = pick_secret(game.space, shown) if text is None else game.space.read(text)
        except rules.NotACode as error:
            raise Refused(explain_flaw(error, game.space)) from None
        if side.secret in shown:
            raise Refused(_("Both sides saw that secret in the earlier game. Choose a new one."))
        side.save(update_fields=["secret"])
        carry_on(game, now, actor=side)
        _let_computer_reply(side.opponent, now)
        return game


def _secrets_shown_before(game: Game) -> set[str]:
    """Those of every game that this one replays."""
    shown = set()
    while game.is_replay and game.follows:
        game = game.follows
        shown |= {side.secret for side in game.sides}
    return shown


@sensitive_variables()
def make_guess(
    *, game_id: str, player: User, text: str, number: int, now: datetime, confirmed: str = ""
) -> Game:
    """`confirmed` is a guess that the player knows they have made before."""
    with moving(game_id, player, now) as side:
        if number != side.next_turn_number:
            raise Stale(_("That turn has been played already. Here is the game as it is now."))
        if side.is_queued:
            raise Stale(_("Finish your earlier game in this match first."))
        position = side.game.position()
        try:
            turn = rules.take_turn(position, side.place, text)
        except rules.OutOfTurn:
            raise Stale(_("It is not your turn to guess yet.")) from None
        except rules.NotACode as error:
            raise Refused(explain_flaw(error, position.space)) from None
        tried = {earlier.guess for earlier in position.turns_of(side.place) if not earlier.lost}
        if turn.guess in tried and turn.guess != confirmed:
            message = _("You have already tried %(guess)s. Send it again if you mean it.")
            named = code_in_words(turn.guess, position.space)
            raise AlreadyTried(message % {"guess": named}, turn.guess)
        record_turn(side, turn, player, now)
        _let_computer_reply(side.opponent, now)
        return side.game


@sensitive_variables()
def _let_computer_reply(side: Side, now: datetime) -> None:
    if side.computer_level and side.owes == rules.Action.GUESS:
        turn = computer_turn(side.game.position(), side.place, side.computer_level)
        record_turn(side, turn, None, now)


def record_turn(side: Side, turn: rules.Turn, player: User | None, now: datetime) -> None:
    bulls, cows = turn.clue or (None, None)
    side.game.turns.append(
        Turn.objects.create(
            game=side.game,
            seat=side.seat,
            number=side.next_turn_number,
            guess=turn.guess,
            lost=turn.lost,
            bulls=bulls,
            cows=cows,
            made_by=player,
            made_at=now,
        )
    )
    side.next_turn_number += 1
    carry_on(side.game, now, actor=side)


def give_count(*, game_id: str, player: User, clue: rules.Clue, number: int, now: datetime) -> Game:
    with moving(game_id, player, now) as side:
        game = side.game
        turn = next((turn for turn in game.turns if turn.awaits_count), None)
        if not turn or (turn.seat, turn.number) != (side.place.other, number):
            raise Stale(_("That guess has been counted already. Here is the game as it is now."))
        try:
            rules.check_count(game.position(), side.place, clue)
        except rules.ImpossibleClue:
            raise Refused(explain_impossible_clue(clue, game.space)) from None
        except rules.NotACrack:
            raise Refused(
                _("All bulls would mean their guess is your secret, and it is not. Count again.")
            ) from None
        turn.bulls, turn.cows = clue
        turn.counted_by = player
        turn.save(update_fields=["bulls", "cows", "counted_by"])
        carry_on(game, now, actor=side)
        return game


def resign(*, game_id: str, player: User, now: datetime) -> Game:
    with speaking(game_id, player, now) as side:
        side.last_acted_at = now
        side.save(update_fields=["last_acted_at"])
        endings.conclude(side.game, rules.resignation(side.place), now)
        return side.game


def abort(*, game_id: str, player: User, now: datetime) -> Game:
    with speaking(game_id, player, now) as side:
        if not side.game.abortable:
            raise Refused(_("This game cannot be called off. You can resign it instead."))
        if not side.game.can_abort:
            raise Stale(_("The first guess has been made, so it is too late to call this off."))
        side.last_acted_at = now  # The result does not say who called it off.
        side.save(update_fields=["last_acted_at"])
        endings.conclude(side.game, rules.ABORTED, now)
        return side.game


def give_extra_day(*, game_id: str, player: User, deadline: int, now: datetime) -> Game:
    """`deadline` names the one to move, as a timestamp, so that a double click gives one day."""
    with speaking(game_id, player, now) as side:
        opponent = side.opponent
        if opponent.counts_minutes:
            raise Refused(_("A clock of minutes cannot be given an extra day."))
        if not opponent.deadline or int(opponent.deadline.timestamp()) != deadline:
            raise Stale(_("Their deadline has changed already. Here is the game as it is now."))
        if opponent.deadline == side.game.closes_at:
            raise Refused(_("The closing date comes first. Only an organiser can move that."))
        clocks.extend(opponent, DAY, now)
        return side.game
