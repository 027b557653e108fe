"""Brute force over every arrangement of symbols, real word or not, sharing no code with the maker.

A set of codes is the bits of an integer.
"""

from functools import cache, reduce
from itertools import permutations
from operator import and_, or_

import numpy as np

from games.rules import CodeSpace, Variant
from tests.thorough import THOROUGH

SPACES = [*map(CodeSpace, Variant), CodeSpace(leading_zero=True)]


def name_of(space):
    return space.variant + "-with-zero" * space.leading_zero


def seeds_for(space):
    """Words have twelve times as many arrangements as anything else."""
    usual, for_words = (100, 20) if THOROUGH else (4, 1)
    return range(for_words if space.is_words else usual)


class Oracle:
    def __init__(self, space):
        self.alphabet, self.places = space.alphabet, range(space.length)
        arrangements = permutations(range(len(self.alphabet)), space.length)
        self.table = np.fromiter(arrangements, (np.uint8, space.length))
        self.at = {
            (place, symbol): bits(self.table[:, place] == number)
            for place in self.places
            for number, symbol in enumerate(self.alphabet)
        }
        self.has = {
            symbol: reduce(or_, (self.at[place, symbol] for place in self.places))
            for symbol in self.alphabet
        }
        self.every = self.allowed = (1 << len(self.table)) - 1
        if space.is_digits and not space.leading_zero:
            self.allowed &= ~self.at[0, "0"]

    def fitting(self, clues):
        codes = self.allowed
        for guess, (bulls, cows) in clues:
            codes &= self.exactly(bulls, [self.at[cell] for cell in enumerate(guess)])
            codes &= self.exactly(bulls + cows, [self.has[symbol] for symbol in guess])
        return codes

    def exactly(self, count, sets):
        """The codes that are in exactly so many of these sets."""
        if not sets:
            return 0 if count else self.every
        first, *rest = sets
        return first & self.exactly(count - 1, rest) | ~first & self.exactly(count, rest)

    def agreeing(self, marks):
        return reduce(
            and_,
            [
                *(~self.has[symbol] for symbol in marks.ruled_out),
                *(self.has[symbol] for symbol in marks.ruled_in),
                *(~self.at[cell] for cell in marks.crossed),
                *(self.at[cell] for cell in marks.placed),
            ],
            self.every,
        )

    def check_hints(self, hints, clues, left):
        """Each must add something that follows from its clues. Gives the codes that they leave."""
        for hint in hints:
            assert not left & ~self.agreeing(hint.before)
            possible = left & self.fitting(clues[number - 1] for number in hint.clues)
            if hint.trial:
                supposed, *steps = hint.trial
                assert not self.check_hints(steps, clues, left & self.agreeing(supposed.shows))
            if not any(vars(hint.shows).values()):  # A dead end.
                assert not possible
                return 0
            assert hint.after != hint.before
            assert not possible & ~self.agreeing(hint.shows)
            left &= self.agreeing(hint.shows)
        return left

    def only(self, codes):
        assert codes.bit_count() == 1
        return "".join(self.alphabet[number] for number in self.table[codes.bit_length() - 1])

    def falls_to(self, groups):
        """Whether pencil marks reach one code, given all that each group of clues can prove."""
        groups, left = [self.fitting(group) for group in groups], self.allowed
        while True:
            before = left
            for group in groups:
                codes = left & group
                for cell in self.at.values():
                    left &= self.every if codes & cell else ~cell
                for holders in self.has.values():
                    left &= self.every if codes & ~holders else holders
            if left == before:
                return left.bit_count() == 1


def bits(flags):
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


oracle_for = cache(Oracle)
