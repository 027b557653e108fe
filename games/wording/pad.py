"""Words for a pad's cells and marks."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.rules import CodeSpace
from games.rules.pad import Cell, Mark, cells_of
from games.wording.codes import code_in_words


def mark_names() -> dict[str, str]:
    return {
        Mark.OUT: _("out"),
        Mark.IN: _("in"),
        Mark.NOT_HERE: _("not here"),
        Mark.HERE: _("here"),
    }


def cell_name(cell: Cell, space: CodeSpace) -> str:
    symbol = code_in_words(cell.symbol, space)
    if not cell.place:
        return symbol
    return _("%(symbol)s, place %(place)s") % {"symbol": symbol, "place": cell.place}


def marks_in_words(marks: Mapping[str, str], space: CodeSpace) -> dict[str, str]:
    """For exports, in the grid's order: `{"duck": "in", "duck, place 2": "not here"}`."""
    names = mark_names()
    cells = cells_of(space.alphabet, space.length)
    return {
        cell_name(cell, space): names[marks[key]] for key, cell in cells.items() if key in marks
    }
