"""Read a whole sheet, in a few steps. Where one is in doubt it stops, and there is no verdict."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from games.rules import CodeSpace, Variant, tidy
from puzzles.sheets.reader.asides import take_secrets
from puzzles.sheets.reader.entries import Margin, PossibleTurn
from puzzles.sheets.reader.joining import join_split_turns
from puzzles.sheets.reader.one_game import refuse_a_second_game
from puzzles.sheets.reader.tables import split_tables
from puzzles.sheets.reader.text import written_lines
from puzzles.sheets.reader.turns import VariantReading, read_turns
from puzzles.sheets.sheet import (
    MAX_SECRET,
    ON_PAPER,
    BadSecret,
    ReadingProblem,
    ScoreSheet,
    UnreadableSheet,
    variant_of,
)


def read_sheet(content: bytes | str, *, secret: str = "", leading_zero: bool = False) -> ScoreSheet:
    """The sheet's turns, or `UnreadableSheet` naming every line at fault."""
    given = _given_secret(secret)
    margin = Margin()
    entries = written_lines(content)
    entries = take_secrets(entries, margin)
    entries = join_split_turns(entries)
    entries = split_tables(entries, margin, given)
    secret = given or _written_secret(margin)
    reading = _best_reading(entries, secret, leading_zero)
    refuse_a_second_game(reading, sorted(margin.secrets))
    _refuse_faults(reading)

    codes = [secret, *(turn.guess for turn in reading.turns if turn.clue)]
    has_zero = any(code.startswith("0") for code in codes)
    if has_zero and not leading_zero:
        margin.notes.append(_("A code here starts with 0, so codes that start with 0 are counted."))
    if any(written != secret for _line, written in margin.secrets):
        margin.notes.append(_("The sheet names a different secret. The one you gave was used."))
    return ScoreSheet(
        space=replace(reading.space, leading_zero=leading_zero or has_zero),
        turns=tuple(reading.turns),
        secret=secret,
        other_lines=tuple(sorted(margin.other_lines + reading.other_lines)),
        notes=(*dict.fromkeys(margin.notes), *_notes_on(reading)),
    )


def _given_secret(typed: str) -> str:
    if len(typed) > MAX_SECRET or (typed.strip() and variant_of(tidy(typed)) is None):
        raise BadSecret(ReadingProblem(_secret_advice()))
    return tidy(typed)


def _written_secret(margin: Margin) -> str:
    for line, secret in margin.secrets:
        if variant_of(secret) is None:
            raise UnreadableSheet(ReadingProblem(_secret_advice(), line))
    return min(margin.secrets)[1] if margin.secrets else ""


def _secret_advice() -> str:
    return _("A secret is 3, 4 or 5 different digits, or a word of 4 different letters.")


def _best_reading(entries: list[PossibleTurn], secret: str, leading_zero: bool) -> VariantReading:
    """The secret's variant or, with no secret, the one that explains most of the sheet."""
    readings = [read_turns(entries, CodeSpace(variant, leading_zero)) for variant in ON_PAPER]
    readings.sort(key=lambda reading: (-reading.clues, len(reading.problems)))
    readings = _settle_three_digits(readings) if not secret else readings
    best, runner_up = readings[:2]
    if secret:
        own = next(each for each in readings if each.space.variant == variant_of(secret))
        if best.turns and not own.turns:
            message = _(
                "The secret is not the same kind of code as the guesses, such as %(guess)s."
            )
            raise BadSecret(ReadingProblem(message % {"guess": best.turns[0].guess.upper()}))
        return own
    if runner_up.clues == best.clues > 0 and not (best.problems or runner_up.problems):
        message = _("This can be read in two ways. Write each guess with no spaces in it.")
        raise UnreadableSheet(ReadingProblem(message, best.turns[0].line))
    if best.turns:
        return best
    return max(readings, key=lambda reading: (len(reading.problems), reading.guesses_found))


def _settle_three_digits(readings: list[VariantReading]) -> list[VariantReading]:
    """Three digits can tie with four: the fourth may be a turn's number, or a dropped zero."""
    best, short, *others = readings
    if short.space.variant != Variant.THREE_DIGITS or short.clues < best.clues or short.problems:
        return readings
    written = zip(short.turns, short.written, strict=True)
    if len(short.turns) < 2 or any(way.label not in (None, turn.number) for turn, way in written):
        return [best, *others]
    is_unspaced = all(turn.guess in turn.line.text for turn in short.turns)
    return [short, *others] if is_unspaced else readings


def _refuse_faults(reading: VariantReading) -> None:
    if reading.problems:
        raise UnreadableSheet(*reading.problems)
    if not reading.turns:
        message = _("No turns were found. Write one on each line, like this: 1234 1 bull, 2 cows.")
        raise UnreadableSheet(ReadingProblem(message))


def _notes_on(reading: VariantReading) -> Iterator[str]:
    if reading.cows_first:
        yield _("A clue of two numbers was read as cows, then bulls, to match the headings.")
    elif reading.cows_first is not None:
        yield _("A clue of two numbers was read as bulls, then cows.")
    for turn in reading.wins[:1]:
        if turn != reading.turns[-1]:
            message = _(
                "Turn %(turn)d got all bulls. The turns after it were read as the same game."
            )
            yield message % {"turn": turn.number}
    for turn, written in zip(reading.turns, reading.written, strict=True):
        if written.label not in (None, turn.number):
            message = _("The sheet's turn %(label)d is counted as turn %(turn)d. Is one missing?")
            yield message % {"label": written.label, "turn": turn.number}
            break
