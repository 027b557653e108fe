"""The side's private pad."""

from collections.abc import Mapping
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games.models import Game, Side
from games.models.sides import PAD_NOTES_LIMIT
from games.rules.notes import merge_notes
from games.rules.pad import cells_of
from games.services.pages import refresh_pages
from games.services.transactions import at_the_board


def pad_is_locked(side: Side) -> bool:
    return side.is_team and not side.may_confer


def pad_takes_notes(side: Side) -> bool:
    return not (side.is_team and side.game.presets_only)


def pad_seen_by(side: Side, viewer: User) -> tuple[dict[str, str], str]:
    """The marks and the notes. Someone who has left the team sees only the lines they wrote."""
    if viewer in side.players:
        return side.pad_marks, side.pad_notes
    return {}, "\n".join(_lines_by(side, viewer))


def rub_out_lines_by(side: Side, author: User) -> None:
    """The caller holds the game's lock."""
    for line in _lines_by(side, author):
        side.pad_notes = _team_notes(side, "", line)
        del side.pad_authors[line]
    side.save(update_fields=["pad_notes", "pad_authors"])
    refresh_pages(side)


def write_on_pad(
    *,
    game_id: str,
    player: User,
    marks: Mapping[str, str],
    notes: str | None,
    now: datetime,
    notes_before: str | None = None,
    rub_out: str = "",
) -> Game:
    """Only the given cells change; an empty mark rubs one out. None leaves the notes alone.

    `notes_before` is what the page showed before the typing, so that what another device has
    saved since can be kept. A team adds and rubs out a line at a time instead.
    """
    with at_the_board(game_id, player, now) as side:
        if pad_is_locked(side):
            raise Refused(_("Your team can use its pad only during its own turn."))
        was = side.pad_marks, side.pad_notes
        side.pad_marks = _marked(side, marks)
        if side.is_team:
            _change_team_notes(side, player, notes or "", rub_out)
        elif notes is not None and notes != notes_before:
            side.pad_notes = _merged_notes(side, notes, notes_before)
        if (side.pad_marks, side.pad_notes) != was:
            side.save(update_fields=["pad_marks", "pad_notes", "pad_authors"])
            refresh_pages(side)
        return side.game


def _marked(side: Side, marks: Mapping[str, str]) -> dict[str, str]:
    space = side.game.space
    cells = cells_of(space.alphabet, space.length)
    if any(key not in cells or mark not in cells[key].marks for key, mark in marks.items()):
        raise Refused(_("That is not a mark for this pad."))
    return {key: mark for key, mark in {**side.pad_marks, **marks}.items() if mark}


def _change_team_notes(side: Side, author: User, added: str, rubbed_out: str) -> None:
    notes = _team_notes(side, added, rubbed_out)
    new_lines = set(notes.splitlines()) - set(side.pad_notes.splitlines())
    side.pad_notes = _checked_notes(side, notes) if new_lines else notes
    authors = side.pad_authors | dict.fromkeys(new_lines, author.pk)
    side.pad_authors = {line: authors[line] for line in notes.splitlines() if line in authors}


def _lines_by(side: Side, author: User) -> list[str]:
    return [line for line in side.pad_notes.splitlines() if side.pad_authors.get(line) == author.pk]


def _team_notes(side: Side, added: str, rubbed_out: str) -> str:
    kept = [line for line in side.pad_notes.splitlines() if line != rubbed_out]
    new = (line.strip() for line in added.replace("\0", "").splitlines())
    return "\n".join(dict.fromkeys([*kept, *filter(None, new)]))


def _merged_notes(side: Side, typed: str, before: str | None) -> str:
    if before is None or _plain(before) == side.pad_notes:
        return _checked_notes(side, typed)
    before = _checked_notes(side, before)
    merged = merge_notes(before=before, typed=_checked_notes(side, typed), saved=side.pad_notes)
    if len(merged) > PAD_NOTES_LIMIT:
        message = _(
            "With what you wrote on another page, your notes have %(length)s characters. "
            "Shorten them to %(limit)s, here or there."
        )
        raise Refused(message % {"length": len(merged), "limit": PAD_NOTES_LIMIT})
    return merged


def _plain(notes: str) -> str:
    # Browsers count a line break as one character but send two, and PostgreSQL stores no NUL.
    return notes.replace("\r\n", "\n").replace("\0", "")


def _checked_notes(side: Side, notes: str) -> str:
    notes = _plain(notes)
    if notes and not pad_takes_notes(side):
        raise Refused(_("This team's pad takes marks only."))
    if len(notes) > PAD_NOTES_LIMIT:
        message = _("Your notes have %(length)s characters. Shorten them to %(limit)s.")
        raise Refused(message % {"length": len(notes), "limit": PAD_NOTES_LIMIT})
    return notes
