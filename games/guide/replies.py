"""What the guided game says to an answer."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.guide.steps import SPACE, Step
from games.rules import NotACode, score
from games.wording.codes import clue_in_words, code_aloud, explain_flaw


class Reply(NamedTuple):
    text: str
    is_right: bool = False


def reply_to(answer: str, step: Step) -> Reply | None:
    """None for a choice that the step does not offer."""
    if not step.choices:
        return _reply_to_guess(answer, step)
    chosen = next((choice for choice in step.choices if choice.label == answer), None)
    return Reply(chosen.reply, chosen.is_right) if chosen else None


def _reply_to_guess(typed: str, step: Step) -> Reply:
    try:
        code = SPACE.read(typed)
    except NotACode as error:
        return Reply(explain_flaw(error, SPACE))
    for guess, clue in step.turns:
        if (would_get := score(code, guess)) != clue:
            text = _("Not that one. Then %(guess)s would get %(would_get)s, but it got %(clue)s.")
            values = {"would_get": clue_in_words(would_get), "clue": clue_in_words(clue)}
            return Reply(text % {"guess": code_aloud(guess, SPACE), **values})
    return Reply(
        _("Three bulls! You cracked it. In a real game, use fewer guesses than your rival to win."),
        is_right=True,
    )
