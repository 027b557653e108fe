"""A result as one side reads it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Ending, Fate, Outcome, Position, Seat, Verdict


def headline(fate: Fate) -> str:
    return {
        Fate.WON: _("You won!"),
        Fate.DRAWN: _("It's a draw"),
        Fate.LOST: _("You lost"),
        Fate.NO_RESULT: _("No result"),
    }[fate]


def explanation(outcome: Outcome, position: Position, seat: Seat, opponent: str) -> str:
    won = outcome.winner == seat
    match outcome.ending:
        case Ending.CRACKED:
            return _crack(outcome, position, seat, opponent)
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
    return text % {"name": opponent}


def _crack(outcome: Outcome, position: Position, seat: Seat, opponent: str) -> str:
    turns = position.crack_round(seat if outcome.winner is None else outcome.winner) or 0
    if outcome.winner is None:
        text = ngettext(
            "You both cracked the secret in %(n)s turn.",
            "You both cracked the secret in %(n)s turns.",
            turns,
        )
    elif outcome.winner == seat:
        text = ngettext(
            "You cracked the secret in %(n)s turn.", "You cracked the secret in %(n)s turns.", turns
        )
    else:
        text = ngettext(
            "%(name)s cracked your secret in %(n)s turn.",
            "%(name)s cracked your secret in %(n)s turns.",
            turns,
        )
    return text % {"n": turns, "name": opponent}
