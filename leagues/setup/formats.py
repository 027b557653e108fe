"""A league's format: as it is stored in stages, and in words."""

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from leagues.models import League, Stage
from leagues.rules.formats import Format, Kind


def store_format(league: League, chosen: Format, *, all_in_a_day: bool = False) -> list[Stage]:
    league.stages.all().delete()
    stages = [
        Stage(
            league=league,
            number=1,
            kind=chosen.kind,
            swiss_matchdays=chosen.swiss_matchdays,
            on_finals_day=all_in_a_day,
        )
    ]
    if chosen.going_through:
        stages.append(
            Stage(league=league, number=2, kind=Kind.KNOCKOUT, places=chosen.going_through)
        )
    if chosen.has_knockout:
        stages[-1].third_place = chosen.third_place
        stages[-1].on_finals_day = bool(league.finals_day)
    return Stage.objects.bulk_create(stages)


def describe_format(chosen: Format, divisions: int = 1) -> str:
    """Such as "Six Swiss matchdays, then the top 16 play a knockout"."""
    if chosen.kind == Kind.KNOCKOUT:
        text = _("a knockout from the start")
    elif chosen.kind == Kind.SWISS:
        count = chosen.swiss_matchdays
        text = ngettext("%(n)s Swiss matchday", "%(n)s Swiss matchdays", count)
        text %= {"n": apnumber(count)}
    elif divisions > 1:
        text = _("%(n)s divisions, in which everyone meets") % {"n": apnumber(divisions)}
    else:
        text = _("everyone meets everyone")
    if chosen.going_through == 2:
        text = _("%(table)s, then the top two play a final") % {"table": text}
    elif chosen.going_through:
        then = _("%(table)s, then the top %(n)s play a knockout")
        text = then % {"table": text, "n": apnumber(chosen.going_through)}
    if chosen.third_place:
        text = _("%(format)s, with a match for third place") % {"format": text}
    return str(capfirst(text))
