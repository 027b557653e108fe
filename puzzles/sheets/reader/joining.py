"""Put a turn that was written over several lines on one."""

from puzzles.sheets.reader.clues import is_clue
from puzzles.sheets.reader.entries import PossibleTurn
from puzzles.sheets.reader.guesses import ways_to_read, without_remark
from puzzles.sheets.reader.headings import read_headings
from puzzles.sheets.reader.patterns import PUNCTUATION
from puzzles.sheets.reader.turns import NO_CLUE
from puzzles.sheets.sheet import NumberedLine


def join_split_turns(entries: list[PossibleTurn]) -> list[PossibleTurn]:
    """A guess with nothing after it takes the clue from the next line, or the next two."""
    joined, index = [], 0
    while index < len(entries):
        entry, *following = entries[index : index + 3]
        clue = _clue_lines(following)
        pieces = [entry, *clue] if clue and _is_guess_alone(entry) else [entry]
        joined.append(_as_one(pieces) if len(pieces) > 1 else entry)
        index += len(pieces)
    return joined


def _clue_lines(following: list[PossibleTurn]) -> list[PossibleTurn]:
    texts = [_clue_text(entry) for entry in following]
    # Bulls on one line and cows on the next.
    if len(texts) == 2 and all(map(is_clue, texts)) and is_clue(" ".join(texts)):
        return following
    if texts and (is_clue(texts[0]) or NO_CLUE.fullmatch(texts[0].strip(PUNCTUATION))):
        return following[:1]
    return []


def _is_guess_alone(entry: PossibleTurn) -> bool:
    if is_clue(entry.text):
        return False  # "2 cows" is no second guess of the word "cows".
    if ":" not in entry.text and read_headings(entry.text):
        return False  # "Guess Clue" is no guess of the word "clue".
    return any(way.guess and not way.clue.strip(PUNCTUATION) for way in ways_to_read(entry))


def _clue_text(entry: PossibleTurn) -> str:
    return without_remark(entry.text).strip()


def _as_one(pieces: list[PossibleTurn]) -> PossibleTurn:
    line = NumberedLine(pieces[0].line.number, " / ".join(piece.line.text for piece in pieces))
    return PossibleTurn(line, " ".join(map(_clue_text, pieces)))
