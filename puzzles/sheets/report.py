"""A verdict in words, for the page and the command alike, and as data for scripts."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Clue
from puzzles.sheets.checking import CheckedSheet, CheckedTurn
from puzzles.sheets.sheet import ScoreSheet

CODES_SHOWN = 12


class ReportedTurn(NamedTuple):
    number: int
    written: str
    guess: str
    clue: str
    finding: str
    is_flagged: bool = False
    reasons: tuple[str, ...] = ()
    counts: Clue | None = None


class Report(NamedTuple):
    is_sound: bool
    secret: str
    headline: str
    details: list[str]
    rows: list[ReportedTurn]
    notes: list[str]  # How the sheet was understood.

    @property
    def flagged(self) -> list[ReportedTurn]:
        return [row for row in self.rows if row.is_flagged]


def in_words(verdict: CheckedSheet) -> Report:
    sheet = verdict.sheet
    headline, *details = _with_secret(verdict) if sheet.secret else _without_secret(verdict)
    rows = [_row(checked, sheet.secret) for checked in verdict.turns]
    return Report(verdict.is_sound, sheet.secret.upper(), headline, details, rows, _notes(sheet))


def as_data(verdict: CheckedSheet) -> dict[str, Any]:
    return {
        "sound": verdict.is_sound,
        "variant": verdict.sheet.space.variant,
        "leading_zero": verdict.sheet.space.leading_zero,
        "secret": verdict.sheet.secret or None,
        "notes": _notes(verdict.sheet),
        "turns": len(verdict.turns),
        "wrong": verdict.wrong,
        "fits": len(verdict.fitting),
        "contradiction": verdict.contradiction,
        "suspects": verdict.suspects,
        "impossible": [each.turn.number for each in verdict.turns if each.is_impossible],
        "sheet": [
            {"guess": each.turn.guess, "clue": each.turn.clue, "true_clue": each.true_clue}
            for each in verdict.turns
        ],
    }


def _notes(sheet: ScoreSheet) -> list[str]:
    unread = _("Line %(number)d was not read as a turn: “%(text)s”.")
    return [*sheet.notes, *(unread % line._asdict() for line in sheet.other_lines)]


def _with_secret(verdict: CheckedSheet) -> list[str]:
    secret = _("The secret is %(secret)s.") % {"secret": verdict.sheet.secret.upper()}
    if not verdict.wrong:
        return [_("Every clue is right."), secret]
    headline = ngettext(
        "The clue on turn %(turns)s is wrong.",
        "The clues on turns %(turns)s are wrong.",
        len(verdict.wrong),
    )
    return [headline % {"turns": _listed(verdict.wrong, _("and"))}, secret]


def _without_secret(verdict: CheckedSheet) -> list[str]:
    if count := len(verdict.fitting):
        headline = ngettext(
            "%(count)s code fits every clue.", "%(count)s codes fit every clue.", count
        )
        sentences = [headline % {"count": f"{count:,}"}]
        if count <= CODES_SHOWN:
            codes = _listed(map(str.upper, verdict.fitting), _("or"))
            sentences.append(
                _("If the clues are right, the secret is %(codes)s.") % {"codes": codes}
            )
        return [*sentences, _("Add the secret to be sure that each clue is right.")]

    sentences = [
        _("No code fits these clues."),
        _("They first stop making sense on turn %(turn)d.") % {"turn": verdict.contradiction},
        _("If just one clue is wrong, it is on turn %(turns)s.")
        % {"turns": _listed(verdict.suspects, _("or"))}
        if verdict.suspects
        else _("Changing one clue is not enough, so at least two are wrong."),
    ]
    if verdict.fits_with_leading_zero:
        sentences.append(_("The clues do fit if the secret may start with 0."))
    if verdict.sheet.space.is_words:
        sentences.append(_("The secret may also be a word that is not on our list."))
    return sentences


def _row(checked: CheckedTurn, secret: str) -> ReportedTurn:
    turn = checked.turn
    row = ReportedTurn(
        turn.number, turn.line.text, turn.guess.upper(), _("no clue"), _("Lost turn.")
    )
    if turn.clue is None:
        return row
    row = row._replace(clue=_clue(turn.clue), finding=_("Right."), counts=turn.clue)
    if checked.true_clue and checked.is_wrong:
        return row._replace(
            finding=_("Wrong. It should be %(clue)s.") % {"clue": _clue(checked.true_clue)},
            is_flagged=True,
            reasons=tuple(_explain(secret, turn.guess)),
        )
    if secret:
        return row
    if checked.is_impossible:
        return row._replace(finding=_("Wrong. No secret can give this clue."), is_flagged=True)
    if checked.repairs:
        return row._replace(
            finding=_("This could be wrong. It would fit as:"),
            is_flagged=True,
            reasons=tuple(map(_clue, checked.repairs)),
        )
    left = ngettext("%(count)s code left.", "%(count)s codes left.", checked.fits)
    return row._replace(finding=left % {"count": f"{checked.fits:,}"})


def _explain(secret: str, guess: str) -> Iterable[str]:
    for hidden, tried in zip(secret, guess, strict=True):
        if tried == hidden:
            reason = _("%(symbol)s is a bull: it is in the right place.")
        elif tried in secret:
            reason = _("%(symbol)s is a cow: it is in the secret, in another place.")
        else:
            reason = _("%(symbol)s is not in the secret.")
        yield reason % {"symbol": tried.upper()}


def _clue(clue: Clue) -> str:
    bulls = ngettext("%d bull", "%d bulls", clue.bulls) % clue.bulls
    cows = ngettext("%d cow", "%d cows", clue.cows) % clue.cows
    return f"{bulls}, {cows}"


def _listed(items: Iterable[object], last_word: str) -> str:
    return str(get_text_list([str(item) for item in items], last_word))
