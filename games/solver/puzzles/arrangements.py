"""Every code that some symbols can make, for what the step-by-step solver cannot say: that a clue
is not needed at all, or that no way of reading one clue at a time would do.

For words it is given only a puzzle's own letters. That can find a clue spare or a puzzle easy when
it is not, and never the reverse. A set of codes is the bits of an integer.
"""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from itertools import permutations
from operator import and_, or_
from string import ascii_lowercase

from games.rules import Clue, CodeSpace

Codes = int


class Arrangements:
    def __init__(self, space: CodeSpace, symbols: str) -> None:
        self._at = dict(zip(symbols, _by_symbol_and_place(len(symbols), space.length), strict=True))
        self._has = {symbol: reduce(or_, places) for symbol, places in self._at.items()}
        self._every = reduce(or_, self._has.values())
        if space.is_digits and not space.leading_zero:
            self._every ^= self._at["0"][0]

    def fitting(self, guess: str, clue: Clue) -> Codes:
        in_place = (self._at[symbol][place] for place, symbol in enumerate(guess))
        anywhere = (self._has[symbol] for symbol in guess)
        return self._in_exactly(clue.bulls, in_place) & self._in_exactly(sum(clue), anywhere)

    def fitting_all(self, clues: Iterable[Codes]) -> Codes:
        return reduce(and_, clues, self._every)

    def fix_one_code(self, clues: Iterable[Codes]) -> bool:
        return self.fitting_all(clues).bit_count() == 1

    def fall_one_at_a_time(self, clues: Sequence[Codes]) -> bool:
        """Whether a perfect reader of single clues, with a grid to mark, would reach the code."""
        unsure = [codes for places in self._at.values() for codes in places]
        unsure += [self._every & ~codes for codes in self._has.values()]
        left, before = self._every, 0
        while left != before:
            before = left
            for clue in clues:
                possible, still = left & clue, []
                for codes in unsure:
                    if possible & codes:
                        still.append(codes)
                    else:
                        left ^= left & codes
                unsure = still
        return self.fix_one_code([left])

    def _in_exactly(self, count: int, sets: Iterable[Codes]) -> Codes:
        at_least = [self._every] + [0] * (count + 1)
        for codes in sets:
            for times in range(count + 1, 0, -1):
                at_least[times] |= at_least[times - 1] & codes
        return at_least[count] ^ at_least[count + 1]


@cache
def _by_symbol_and_place(width: int, length: int) -> list[list[Codes]]:
    symbols = ascii_lowercase[:width]
    table = "".join(map("".join, permutations(symbols, length)))
    as_bits = [{ord(each): str(int(each == symbol)) for each in symbols} for symbol in symbols]
    return [
        [int(table[place::length].translate(bits), 2) for place in range(length)]
        for bits in as_bits
    ]
