from random import SystemRandom

from games import rules
from games.solver import Level
from games.solver.history import History


def history_of(position: rules.Position, seat: rules.Seat) -> History:
    """One side's guesses and clues: all that the solver is ever told."""
    return [(turn.guess, turn.clue) for turn in position.turns_of(seat) if turn.clue]


def computer_turn(position: rules.Position, seat: rules.Seat, level: str) -> rules.Turn:
    from games.solver.players import choose_guess  # Loads numpy.

    guess = choose_guess(position.space, Level(level), history_of(position, seat), SystemRandom())
    return rules.take_turn(position, seat, guess)
