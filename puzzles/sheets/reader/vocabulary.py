"""The words that people put on a score sheet, in lower case. To teach the reader one, add it here.

A plural in brackets, as in "bull(s)", loses its brackets before it is looked up.
"""

from enum import Enum, auto


def _listed(text: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in text.split(","))


# Clues

BULL = _listed("bull, taureau, toro, touro, stier, fija, fermi, бык")
BULLS = _listed("bulls, taureaux, toros, touros, bullen, stiere, fijas, быки, быка, быков")
COW = _listed("cow, vache, vaca, kuh, pica, pico, корова")
COWS = _listed("cows, vaches, vacas, kühe, picas, коровы, коров")
BULL_PICTURES = tuple("🐂🐃🎯🟩🟢⚫●")
COW_PICTURES = tuple("🐄🐮🟨🟡⚪○")
MISS_PICTURES = tuple("⬛⬜")
TALLY_MARKS = tuple("|/i✓✔🐂🐃🐄🐮")
NUMBERS = {
    **dict.fromkeys(_listed("zero, no, none, nil, nought, o"), 0),
    **dict.fromkeys(_listed("one, an"), 1),
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
}
NOTHING = _listed(
    """nothing, nothing at all, nothing right, none, nil, zero, 0, +0, nope, miss, no match,
    no matches, no hit, no hits, no bulls or cows, no bull or cow, no bulls nor cows,
    neither bulls nor cows, neither bull nor cow, bagel, bagels, rien, nada, nichts, ❌"""
)
ALL_BULLS = _listed(
    """win, won, i win, i won, you win, you won, winner, correct, cracked, cracked it, solved,
    got it, you got it, you guessed it, congratulations, all bulls, bullseye, bull's eye,
    bull'seye, 🎉, 🏆"""
)
# Said around a clue without changing it.
FILLER = _listed(
    """and, but, with, only, just, got, gets, gives, gave, is, was, has, have, you, i got, that,
    that's, there, are, result, clue, score, answer, reply, response, feedback, hint, try again,
    et, y, e, und, x, \xd7, ✓, ✔, ✅"""
)
LOST_TURN = _listed("lost turn, lost a turn, lost the turn, lost go, lost a go, turn lost")
# Said after a guess that repeats a symbol.
NO_CLUE = _listed(
    """turn, go, lost, lose, loses, missed, forfeit, forfeited, repeat, repeats, repeated, invalid,
    void, no clue, the, a, digit, letter, n/a, x"""
)

# Before a guess

TURN = _listed("turn, guess, round, go, try, move, attempt, no, no.")
GUESSING = _listed("guess, guessed, guesses, tried")
PROMPTS = _listed("enter, input, type a, type in, type your")
NOT_NAMES = _listed(
    """then, next, also, finally, last, final, new, a, the, first, second, third, fourth, fifth,
    sixth, seventh, eighth, ninth, tenth"""
)
DIGIT_NAMES = _listed("zero, oh, one, two, three, four, five, six, seven, eight, nine")

# Lines that are not turns

OWNERS = _listed("my, your, the, our, their, his, her")
CODE = _listed("code, number, word")
SECRET = _listed("secret, solution, target, hidden, mystery")
# What a secret is there for, as in "number to guess".
SOUGHT = _listed(
    """to guess, to be guessed, being guessed, to find, to be found, to crack, to be cracked,
    to break, to solve, guess this"""
)
NEW_GAME = _listed("game, new game, next game, match, player, name, team")
CAPTIONS = NEW_GAME + _listed(
    """names, date, class, year, room, group, round, players, teams, page, total, totals, printed,
    exported, generated, created, source, note, notes, winner, sep, try again"""
)
# A line with one of these is a title or a sentence, unless it also has a heading for guesses.
IN_TITLES = _listed(
    """game, games, match, sheet, club, class, lesson, and, &, v, vs, versus, against, by, with, 's,
    i, we, is, are, was"""
)

# Column headings


class Role(Enum):
    """What a heading says that its column holds."""

    GUESS = auto()
    SECRET = auto()
    BULLS = auto()
    COWS = auto()
    CLUE = auto()
    TURN = auto()
    GAME = auto()  # Whose turn it is, or in which game.
    REMARK = auto()
    # The values under these decide.
    CODE = auto()  # The guess, the secret or the turn's number.
    ANSWER = auto()  # The clue or the secret.
    UNKNOWN = auto()


# A heading takes the first role for which it has a word, so "Word to guess" is the secret.
HEADINGS = {
    Role.SECRET: (*SECRET, *SOUGHT, *_listed("actual code, actual number, geheimzahl, secreto")),
    Role.BULLS: (*BULL, *BULLS, *BULL_PICTURES, "b"),
    Role.COWS: (*COW, *COWS, *COW_PICTURES, "c"),
    Role.REMARK: _listed(
        "note, notes, comment, comments, date, time, year, class, room, id, left, remaining"
    ),
    Role.CLUE: _listed(
        """result, results, clue, clues, score, scores, response, reply, feedback, hint, hints,
        outcome, résultat, ergebnis, resultado"""
    ),
    Role.TURN: _listed("turn, turns, round, rounds, go, move, moves, no, nr, n, #"),
    Role.GUESS: (*GUESSING, *_listed("essai, tipp, intento")),
    Role.GAME: _listed("player, name, pupil, student, team, who, guesser, game, match"),
    Role.ANSWER: _listed("answer, answers"),
    Role.CODE: (*CODE, *_listed("codes, numbers, words, try, tries, attempt, attempts")),
}
# In place of a secret that is the same as in the row above.
DITTO = ("", '"', "''", "〃", "-", "same", "ditto")
# Pairs of headings that mean bulls and cows only when both are there.
PAIRED_HEADINGS = (
    ("a", "b"),
    ("+", "-"),
    ("black", "white"),
    ("hits", "blows"),
    ("right place", "wrong place"),
)
