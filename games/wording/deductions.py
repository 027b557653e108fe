"""Words for what the solver has proved, shared by hints and reviews."""

from django.utils.formats import number_format
from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import CodeSpace
from games.solver.findings import Deductions
from games.wording.codes import code_in_words, symbol_in_words


def name_code(code: str, space: CodeSpace) -> str:
    """Inside a sentence, where a word needs capitals to stand out as a code."""
    return code.upper() if space.is_words else code_in_words(code, space)


def list_symbols(symbols: str, space: CodeSpace) -> str:
    names = [
        symbol.upper() if space.is_words else symbol_in_words(symbol, space) for symbol in symbols
    ]
    return str(get_text_list(names, _("and")))


def grouped(count: int) -> str:
    return number_format(count, force_grouping=True)


def codes_left(count: int) -> str:
    if not count:
        return _("No code fits the clues.")
    text = ngettext("Only %(n)s code is possible.", "%(n)s codes are possible.", count)
    return text % {"n": grouped(count)}


def state_deductions(deductions: Deductions, space: CodeSpace) -> list[str]:
    sentences = []
    if out := deductions.ruled_out:
        text = ngettext(
            "%(symbols)s is not in the secret.", "%(symbols)s are not in the secret.", len(out)
        )
        sentences.append(text % {"symbols": list_symbols(out, space)})
    placed = {symbol for _place, symbol in deductions.placed}
    if unplaced := "".join(symbol for symbol in deductions.ruled_in if symbol not in placed):
        text = ngettext(
            "%(symbols)s is in the secret.", "%(symbols)s are in the secret.", len(unplaced)
        )
        sentences.append(text % {"symbols": list_symbols(unplaced, space)})
    places = (
        _("%(symbol)s comes first."),
        _("%(symbol)s comes second."),
        _("%(symbol)s comes third."),
        _("%(symbol)s comes fourth."),
        _("%(symbol)s comes fifth."),
    )
    for place, symbol in deductions.placed:
        sentences.append(places[place] % {"symbol": list_symbols(symbol, space)})
    return [str(capfirst(sentence)) for sentence in sentences]
