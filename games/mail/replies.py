"""Playing a reply, through the same services as the page."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts.models import User
from core.errors import Refused, Stale
from games.errors import AlreadyTried, NotPlaying
from games.hooks import Actor
from games.mail.asks import Ask, ask_of
from games.mail.threads import thread_of
from games.models import Game, Side
from games.rules import Action, CodeSpace, Flaw, NotACode
from games.rules.written_moves import SMALL_TALK, asks_to_pick, count_in, guess_in
from games.services import inbox, moves
from games.services.transactions import moving
from games.wording.codes import ask_for_code, code_in_words
from notifications.hooks import Taken
from notifications.incoming.message import Reply

NO_TURN = 0  # For a reply whose token is gone, and with it the turn that it answers.


class InDoubt(Refused):
    """A guess that is played only if it comes again, in reply to this question."""

    def __init__(self, guess: str) -> None:
        question = _("Is “%(guess)s” your guess? If it is, reply to this with it again.")
        super().__init__(question % {"guess": guess})
        self.guess = guess


def actions_by_thread(player: User) -> dict[str, str]:
    game_ids = Side.objects.played_by(player).values_list("game", flat=True)
    return {thread_of(game_id): Ask(game_id, "", NO_TURN).action for game_id in game_ids}


@sensitive_variables()
def take_reply(player: User, action: str, reply: Reply, now: datetime) -> Taken:
    ask = Ask.from_action(action)
    try:
        game = Game.objects.lock(ask.game_id)
        inbox.give_back_the_wait(game, player, reply.arrived_at, now)
        _play(ask, reply.line, game.space, Actor(game_id=game.pk, player=player, now=now))
    except (Game.DoesNotExist, NotPlaying):
        return Taken(False, {"problem": _("You were not in the team when it came.")})
    except AlreadyTried as refusal:
        problem = _(
            "You have already tried %(guess)s. If you mean it, reply to this with it again."
        )
        named = code_in_words(refusal.guess, game.space)
        return Taken(False, {"problem": problem % {"guess": named}, "tried": refusal.guess})
    except InDoubt as doubt:
        return Taken(False, {"problem": doubt.message, "tried": doubt.guess})
    except Refused as refusal:
        return Taken(False, {"problem": refusal.message})
    return Taken(True, {})


def _play(ask: Ask, line: str, space: CodeSpace, actor: Actor) -> None:
    guess = guess_in(line, space)
    if ask.owed == Action.GUESS and guess and not _is_unknown_word(guess, space):
        if guess in SMALL_TALK and guess != ask.confirmed:
            _ask_if_meant(guess, ask, actor)
        moves.make_guess(text=guess, number=ask.number, confirmed=ask.confirmed, **actor)
    elif ask.owed == Action.COUNT and (clue := count_in(line)) is not None:
        moves.give_count(clue=clue, number=ask.number, **actor)
    elif ask.owed == Action.SECRET and asks_to_pick(line):
        moves.lock_secret(text=None, **actor)
    else:
        # That the game has ended, or that it is not theirs to move, matters more than the words.
        with moving(**actor) as side:
            if not ask.names_the_same_move(ask_of(side, actor["player"])):
                raise Stale(_why_stale(ask))
            raise Refused(_why_no_move(ask, guess, space))


def _ask_if_meant(guess: str, ask: Ask, actor: Actor) -> None:
    """Unless it is stale or already tried, for which making the guess has its own refusals."""
    with moving(**actor) as side:
        is_tried = any(turn.guess == guess for turn in side.game.turns if turn.seat == side.seat)
        if ask.names_the_same_move(ask_of(side, actor["player"])) and not is_tried:
            raise InDoubt(guess)


def _is_unknown_word(guess: str, space: CodeSpace) -> bool:
    """The page's refusal quotes the word, and nothing from a reply is stored unless played."""
    try:
        space.read(guess)
    except NotACode as error:
        return error.flaw == Flaw.UNKNOWN_WORD
    return False


def _why_stale(ask: Ask) -> str:
    if ask.owed:
        return _("The game has moved on since that email. Here it is as it is now.")
    if ask.number == NO_TURN:
        return _("That email can no longer take a move. Here is the game as it is now.")
    return _("That email did not ask you for a move. Here is the game as it is now.")


def _why_no_move(ask: Ask, guess: str | None, space: CodeSpace) -> str:
    if ask.owed == Action.SECRET and guess:
        return _(
            "We never take a secret by email, because other people may read it. "
            "If that was your secret, choose a different one."
        )
    if ask.owed == Action.SECRET:
        return _("Your secret comes first, and your first line did not say “pick”.")
    if ask.owed == Action.COUNT:
        return _("We found no count on your first line. Count their guess before you make yours.")
    if guess:
        return _("That word is not in our word list. Try another word.")
    return f"{_('We found no guess on your first line.')} {ask_for_code(space)}"
