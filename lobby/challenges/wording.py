from django.utils.translation import gettext as _

from games.wording.options import describe_options
from leagues.matches.wording import describe_match
from lobby.models import Challenge, FirstMove


def describe_challenge(challenge: Challenge) -> list[str]:
    """The terms in plain words, the same for both readers. Mail has them, so they name no team."""
    return [
        *_who_says_what(challenge),
        *([describe_match(challenge.game_count)] if challenge.game_count > 1 else []),
        *describe_options(challenge.options),
        _first_move(challenge),
    ]


def _who_says_what(challenge: Challenge) -> list[str]:
    if not challenge.team_id:
        return [_("You can send each other only set phrases.")] if challenge.presets_only else []
    terms = [_("Team against team. Each talks in private, and only on its own turn.")]
    if challenge.presets_only:
        terms.append(
            _(
                "Teammates suggest, vote and send set phrases, but cannot type messages or notes. "
                "Any of them can take over as spokesperson at any time."
            )
        )
    return terms


def _first_move(challenge: Challenge) -> str:
    if challenge.first_move == FirstMove.COIN_TOSS:
        return _("A coin toss decides who guesses first.")
    goes_first = challenge.first_move == FirstMove.ME
    sentence = _("%(name)s guesses first.") if goes_first else _("%(name)s guesses second.")
    return sentence % {"name": _("The challenging team") if challenge.team_id else challenge.sender}
