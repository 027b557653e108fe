"""Words for "one of these clues is wrong"."""

from django.utils.translation import gettext as _

from games.rules import score
from games.solver.puzzles import Clash, MiscountPuzzle
from puzzles.wording.feedback import describe_code, explain_count
from puzzles.wording.hints import Explanation, explain
from puzzles.wording.phrases import clues_named, some_bulls, some_cows


def instruction(puzzle: MiscountPuzzle) -> str:
    if puzzle.shows_secret:
        return _("Just one of these clues was counted wrong. Check them against the code.")
    text = _("Just one of these clues was counted wrong. Look for clues that disagree.")
    return f"{describe_code(puzzle.space)} {text}"


def hints(puzzle: MiscountPuzzle) -> list[Explanation]:
    if puzzle.shows_secret:
        return [_recount(puzzle, number) for number in range(1, puzzle.wrong + 1)]
    steps = []
    for clash in puzzle.clashes:
        named = clues_named(clash.clues)
        ask = _("Can they both be right?") if len(clash.clues) == 2 else _("Can they all be right?")
        proof = tuple(str(explain(step, puzzle.space, puzzle.clues)) for step in clash.proof)
        conclusion = _("That cannot be, so one of %s is wrong.") % named
        steps += [
            Explanation(_("Look at %s.") % named, ask, clues=clash.clues),
            Explanation(_("Suppose that %s are right.") % named, conclusion, proof, clash.clues),
        ]
    last = Explanation(
        f"{_both_clashes(puzzle)} {_('But only one clue is wrong.')}",
        _("So clue %s is wrong.") % puzzle.wrong,
        clues=(puzzle.wrong,),
    )
    return [*steps, last]


def explain_blame(puzzle: MiscountPuzzle, number: int) -> str:
    """Why this is the wrong clue, or why it is not."""
    if puzzle.shows_secret:
        return str(_recount(puzzle, number))
    if number == puzzle.wrong:
        return f"{_both_clashes(puzzle)} {_('Only clue %s is in both groups.') % number}"
    clash = next(clash for clash in puzzle.clashes if number not in clash.clues)
    return _("%s, so the wrong clue is one of those.") % _cannot_be(clash)


def _both_clashes(puzzle: MiscountPuzzle) -> str:
    return " ".join(f"{_cannot_be(clash)}." for clash in puzzle.clashes)


def _cannot_be(clash: Clash) -> str:
    is_pair = len(clash.clues) == 2
    text = _("%s cannot both be right") if is_pair else _("%s cannot all be right")
    return text % clues_named(clash.clues).capitalize()


def _recount(puzzle: MiscountPuzzle, number: int) -> Explanation:
    guess, given = puzzle.clues[number - 1]
    true = score(puzzle.secret, guess)
    text = (
        _("So clue %(n)s is right.")
        if true == given
        else _("So clue %(n)s should have %(bulls)s and %(cows)s.")
    )
    return Explanation(
        f"{_('Count clue %s.') % number} {explain_count(puzzle.secret, guess, puzzle.space)}",
        text % {"n": number, "bulls": some_bulls(true.bulls), "cows": some_cows(true.cows)},
        clues=(number,),
    )
