"""Sentences about one guess. They suit either side's sheet, so none says "you" or "they"."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.rules import CodeSpace, score
from games.solver.findings import Conflict, GuessQuality, Luck, Step
from games.wording.codes import clue_in_words
from games.wording.deductions import list_symbols, name_code, state_deductions

# The words on a badge, and its tone.
VERDICTS = {
    GuessQuality.BEST: (gettext_lazy("Best guess"), "success"),
    GuessQuality.GOOD: (gettext_lazy("Good guess"), "success"),
    GuessQuality.FAIR: (gettext_lazy("Fits the clues"), ""),
    GuessQuality.PROBE: (gettext_lazy("Clever test"), "success"),
    GuessQuality.TEST: (gettext_lazy("Useful test"), ""),
    GuessQuality.IGNORED_CLUE: (gettext_lazy("Missed a clue"), "warning"),
}
LUCK = {Luck.LUCKY: gettext_lazy("Lucky clue"), Luck.UNLUCKY: gettext_lazy("Unlucky clue")}


def in_a_sentence(step: Step, position: int) -> str:
    """For a child, with no figures."""
    if not step.judgement:
        return _("A wrong clue had left no code that fitted.")
    match step.judgement.verdict:
        case GuessQuality.IGNORED_CLUE if step.before == 1:
            return _("Only one code still fitted the clues, and this was not it.")
        case GuessQuality.IGNORED_CLUE:
            return _("This could not be the secret, and it showed very little that was new.")
        case GuessQuality.PROBE | GuessQuality.TEST:
            return _("This could not be the secret, but it was a good way to find out more.")
    if not position:
        return _("This was a good way to start.")
    return _("This fitted every clue, so it could have been the secret.")


def on_the_guess(
    step: Step, position: int, guesses: Sequence[str], secret: str, space: CodeSpace
) -> str:
    """What could have been seen before the guess was made."""
    judgement = step.judgement
    if not step.before:
        return _("A miscount had left no code that fitted, so this guess is not judged.")
    if not judgement or not judgement.conflict:
        return ""
    tried, clue = guesses[judgement.conflict.turn], judgement.conflict.clue
    if clue != score(secret, tried) and tried != guesses[position]:
        text = _(
            "This did not fit the clue given for guess %(earlier_number)s, but that clue was "
            "miscounted."
        )
        return text % {"earlier_number": judgement.conflict.turn + 1}
    if judgement.verdict == GuessQuality.PROBE:
        text = _(
            "The clue to guess %(earlier_number)s showed that this was not the secret, but it "
            "split the codes that were left very well."
        )
        return text % {"earlier_number": judgement.conflict.turn + 1}
    if judgement.verdict == GuessQuality.TEST:
        text = _(
            "The clue to guess %(earlier_number)s showed that this was not the secret, but it "
            "helped to tell apart the codes that were left."
        )
        return text % {"earlier_number": judgement.conflict.turn + 1}
    return _conflict(judgement.conflict, position, guesses, space)


def on_the_clue(step: Step, position: int, space: CodeSpace) -> list[str]:
    """What the clue newly proved."""
    if not step.after.count:
        return [_("Now no code fits all the clues, so one of them was miscounted.")]
    if step.after.count == 1:
        text = _("After guess %(number)s only one code was possible: %(code)s.")
        return [text % {"number": position + 1, "code": name_code(step.after.short_list[0], space)}]
    return state_deductions(step.learned, space)


def _conflict(conflict: Conflict, position: int, guesses: Sequence[str], space: CodeSpace) -> str:
    earlier, guess = guesses[conflict.turn], guesses[position]
    values = {
        "number": position + 1,
        "guess": name_code(guess, space),
        "earlier_number": conflict.turn + 1,
        "earlier": name_code(earlier, space),
        "ruled_out": list_symbols("".join(sorted(earlier)), space),
        "reused": list_symbols(conflict.reused, space),
        "clue": clue_in_words(conflict.clue),
        "would_get": clue_in_words(conflict.would_get),
    }
    if guess == earlier:
        text = _("This was guess %(earlier_number)s again, so it could tell nothing new.")
    elif conflict.reused:
        text = _(
            "No bulls and no cows ruled out %(ruled_out)s, but guess %(number)s used %(reused)s."
        )
    elif space.is_pictures:  # Two rows of pictures side by side would read as one.
        text = _(
            "Guess %(earlier_number)s got %(clue)s. If the secret were %(guess)s, it would have "
            "got %(would_get)s."
        )
    else:
        text = _(
            "Guess %(earlier_number)s, %(earlier)s, got %(clue)s. If the secret were %(guess)s, "
            "%(earlier)s would have got %(would_get)s."
        )
    return text % values
