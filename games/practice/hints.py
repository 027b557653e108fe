"""Help in three steps, each of which gives away more than the last."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.rules import CodeSpace, score
from games.solver.history import History
from games.wording.deductions import codes_left, name_code, state_deductions

HOW_MANY, DEDUCTIONS, GOOD_GUESS = STEPS = (1, 2, 3)


@dataclass(frozen=True)
class Hints:
    step: int = 0
    sentences: tuple[str, ...] = ()
    space: CodeSpace = field(default_factory=CodeSpace)

    @property
    def offer(self) -> str:
        """What the next step would tell, if there is one."""
        offers = (_("How many codes are left?"), _("What can I work out?"), _("Show a good guess"))
        return offers[self.step] if self.step < GOOD_GUESS else ""


def hints_up_to(asked: str, space: CodeSpace, history: History) -> Hints:
    """Anything but the number of a step asks for no hint."""
    if asked not in map(str, STEPS):
        return Hints()
    from games.solver.advice import good_guess  # Loads numpy.
    from games.solver.deduction import knowledge_after

    step = int(asked)
    knowledge = knowledge_after(space, history)
    sentences = [codes_left(knowledge.count)]
    if step >= DEDUCTIONS:
        sentences += state_deductions(knowledge.deductions, space) or [_("Nothing is certain yet.")]
    if step >= GOOD_GUESS:
        guess = good_guess(space, history)
        if all(score(guess, tried) == clue for tried, clue in history):
            advice = _("Try %(guess)s. It fits every clue so far.")
        else:
            advice = _("Try %(guess)s. It cannot be the secret, but its clue will tell you a lot.")
        sentences.append(advice % {"guess": name_code(guess, space)})
    return Hints(step, tuple(sentences), space)
