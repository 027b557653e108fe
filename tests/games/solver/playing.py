"""Ways to put a strategy through its paces, scored by the rules and not by the solver."""

from collections import Counter, defaultdict

from games.rules import CodeSpace, Variant, score
from games.solver.players import choose_guess

CLASSIC = CodeSpace()
LEADING_ZERO = CodeSpace(leading_zero=True)
FIVE_DIGITS = CodeSpace(Variant.FIVE_DIGITS)
WORDS = CodeSpace(Variant.WORDS)
SPACES = [CLASSIC, LEADING_ZERO, FIVE_DIGITS, CodeSpace(Variant.FIVE_DIGITS, True), WORDS]


def play(space, level, secret, random):
    history = []
    while not history or history[-1][0] != secret:
        assert len(history) < 100, "the computer never finished"
        guess = choose_guess(space, level, history, random)
        history.append((guess, score(secret, guess)))
    return history


def guesses_needed(strategy, secrets, history=()):
    """How many secrets fall to each guess. Those with the same clues so far share a move."""
    guess = strategy(list(history))
    needed, parts = Counter(), defaultdict(list)
    for secret in secrets:
        if secret == guess:
            needed[len(history) + 1] += 1
        else:
            parts[score(secret, guess)].append(secret)
    for clue, part in parts.items():
        needed += guesses_needed(strategy, part, (*history, (guess, clue)))
    return needed


def total(needed):
    return sum(guesses * secrets for guesses, secrets in needed.items())


def history_of(secret, guesses):
    return [(guess, score(secret, guess)) for guess in guesses]


def codes_that_fit(space, history):
    codes = space.codes()
    for guess, clue in history:
        codes = [code for code in codes if score(code, guess) == clue]
    return codes
