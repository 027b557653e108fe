from django.utils.translation import gettext as _

from games.wording.options import describe_options
from lobby.models import Challenge, FirstMove


def describe_challenge(challenge: Challenge) -> list[str]:
    """The terms in plain words, the same for both readers."""
    if challenge.first_move == FirstMove.COIN_TOSS:
        first_move = _("A coin toss decides who guesses first.")
    elif challenge.first_move == FirstMove.ME:
        first_move = _("%(name)s guesses first.")
    else:
        first_move = _("%(name)s guesses second.")
    return [*describe_options(challenge.options), first_move % {"name": challenge.challenger}]
