"""Six weeks of deduction, a method a week."""

from schools.lessons.plans import first_steps, going_further

PLANS = (
    first_steps.COUNTING,
    first_steps.RULING_OUT,
    first_steps.FRESH_SYMBOLS,
    going_further.COMPARING,
    going_further.A_WRONG_CLUE,
    going_further.ALL_TOGETHER,
)
