"""What a piece of homework is called. A teacher types no title, so there is none to guard."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from schools.models import Homework


def title_of(homework: Homework) -> str:
    n = homework.count
    match homework.kind:
        case Homework.Kind.CRACK:
            text = ngettext("Find %(n)s code", "Find %(n)s codes", n)
        case Homework.Kind.WRONG_CLUE:
            text = ngettext("Find %(n)s wrong clue", "Find %(n)s wrong clues", n)
        case Homework.Kind.COUNT:
            text = ngettext("Count %(n)s clue", "Count %(n)s clues", n)
        case _:
            text = ngettext(
                "Play %(n)s game against the computer", "Play %(n)s games against the computer", n
            )
    return text % {"n": n}


def terms_of(homework: Homework) -> str:
    if not homework.has_levels:
        return homework.get_variant_display()
    values = {"code": homework.get_variant_display(), "level": homework.level}
    return _("%(code)s, level %(level)s") % values
