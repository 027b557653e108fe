"""A result as one side reads it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.rules import Ending, Fate, Outcome, Seat, Verdict


def headline(outcome: Outcome, seat: Seat) -> str:
    return {
        Fate.WON: _("You won!"),
        Fate.DRAWN: _("It's a draw"),
        Fate.LOST: _("You lost"),
        Fate.NO_RESULT: _("No result"),
    }[Fate.DRAWN if outcome.ending == Ending.DRAW_REPLAYED else outcome.fate_of(seat)]


def solo_ending(outcome: Outcome, game: Game) -> tuple[str, str]:
    """A headline and a sentence. With no rival, nobody loses."""
    if outcome.ending == Ending.CRACKED:
        return _("You cracked it!"), _crack(outcome, game, Seat.FIRST, "")
    return _("Good try"), _("This game has stopped. Here is the secret.")


def solo_badge(outcome: Outcome) -> tuple[str, str]:
    return (
        (_("Cracked"), "success") if outcome.ending == Ending.CRACKED else (_("Stopped"), "quiet")
    )


def badge(outcome: Outcome, seat: Seat) -> tuple[str, str]:
    """For a list of games: its words and its tone."""
    on_time = outcome.ending == Ending.TIME
    match outcome.fate_of(seat), outcome.ending:
        case Fate.WON, _:
            return _("Won on time") if on_time else _("Won"), "success"
        case Fate.LOST, _:
            return _("Lost on time") if on_time else _("Lost"), "error"
        case Fate.DRAWN, _:
            return _("Drawn"), ""
        case _, Ending.DRAW_REPLAYED:
            return _("Drawn, then replayed"), "quiet"
        case _, Ending.REPLAYED | Ending.NEEDLESS_REPLAY | Ending.PAPER:
            return _("Does not count"), "quiet"
    return _("No result"), "quiet"


def explanation(outcome: Outcome, game: Game, seat: Seat, opponent: str) -> str:
    won = outcome.winner == seat
    match outcome.ending:
        case Ending.CRACKED:
            return _crack(outcome, game, seat, opponent)
        case Ending.LAST_TURN_BULLS if outcome.winner is None:
            text = _("Nobody cracked a secret, and your tenth turns had the same bulls.")
        case Ending.LAST_TURN_BULLS if won:
            text = _("Nobody cracked a secret, and your tenth turn had more bulls.")
        case Ending.LAST_TURN_BULLS:
            text = _("Nobody cracked a secret, and %(name)s had more bulls on the tenth turn.")
        case Ending.ROUND_LIMIT:
            text = _("Nobody cracked a secret in 100 rounds.")
        case Ending.RESIGNED:
            text = _("%(name)s resigned.") if won else _("You resigned.")
        case Ending.TIME if outcome.is_abort and game.turns:
            text = _("The challenger never came to play, so the game was called off.")
        case Ending.TIME if outcome.is_abort:
            text = _("Time ran out before the first guess, so the game was called off.")
        case Ending.TIME if outcome.verdict == Verdict.BOTH_LOSE:
            text = _("Both sides ran out of time.")
        case Ending.TIME:
            text = _("%(name)s ran out of time.") if won else _("You ran out of time.")
        case Ending.ABORTED:
            text = _("The game was called off before the first guess.")
        case Ending.AWARDED:
            text = _("This result was decided by a ruling.")
        case Ending.VOID:
            text = _("This game is void, so it does not count.")
        case Ending.REPLAYED:
            text = _("This game does not count. A new one takes its place.")
        case Ending.CLOSING_DATE:
            text = _("The closing date came before the game was finished.")
        case Ending.FORFEITED if won:
            text = _("%(name)s gave up the rest of the match, or ran out of time in it.")
        case Ending.FORFEITED:
            text = _("Giving up the match, or running out of time, loses the games after it.")
        case Ending.DRAW_REPLAYED:
            assert game.result
            drawn = explanation(game.result.outcome, game, seat, opponent)
            return f"{drawn} {_('Its replay counts in its place.')}"
        case Ending.NEEDLESS_REPLAY:
            text = _("A ruling has decided the game that this one replayed, so it does not count.")
        case Ending.WALKOVER if won:
            text = _("The fixture is a walkover to you.")
        case Ending.WALKOVER:
            text = _("The fixture is a walkover to %(name)s.")
        case Ending.DOUBLE_FORFEIT:
            text = _("The fixture is a double forfeit, which is a loss for both sides.")
        case Ending.PAPER if outcome.verdict == Verdict.NO_RESULT:
            text = _("The fixture was played on paper, so this game does not count.")
        case Ending.PAPER:
            text = _("The fixture was played on paper, and that result counts.")
    return text % {"name": opponent}


def _crack(outcome: Outcome, game: Game, seat: Seat, opponent: str) -> str:
    mine, theirs = game.guesses_to_crack(seat) or 0, game.guesses_to_crack(seat.other) or 0
    if outcome.winner == seat.other:
        text = ngettext(
            "%(name)s cracked your secret in %(theirs)s turn.",
            "%(name)s cracked your secret in %(theirs)s turns.",
            theirs,
        )
    elif outcome.winner == seat:
        text = ngettext(
            "You cracked the secret in %(mine)s turn.",
            "You cracked the secret in %(mine)s turns.",
            mine,
        )
    elif mine == theirs:
        text = ngettext(
            "You both cracked the secret in %(mine)s turn.",
            "You both cracked the secret in %(mine)s turns.",
            mine,
        )
    else:
        text = _("You cracked the secret in %(mine)s turns, and %(name)s in %(theirs)s.")
    crackers = list(Seat) if outcome.winner is None else [outcome.winner]
    if struck := sum(turn.seat in crackers and bool(turn.struck_at) for turn in game.turns):
        text += " " + ngettext(
            "That includes %(struck)s turn that a ruling struck out.",
            "That includes %(struck)s turns that a ruling struck out.",
            struck,
        )
    return text % {"mine": mine, "theirs": theirs, "struck": struck, "name": opponent}
