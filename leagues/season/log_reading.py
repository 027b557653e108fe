"""The log as one reader may see it. Of another school, they learn only its name and its teams'."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.names import names_seen_by
from leagues.access import Visit
from leagues.models import Act, LogLine


@dataclass(frozen=True)
class Told:
    at: datetime
    who: str
    what: str
    details: list[str]
    reason: str


def with_subjects(lines: QuerySet[LogLine]) -> QuerySet[LogLine]:
    entries = ("entry", "fixture__first", "fixture__second")
    parties = [f"{entry}__{party}" for entry in entries for party in ("team", "player")]
    return lines.select_related("by", "leaving", "joining", "matchday", *parties)


def told_to(visit: Visit, lines: Iterable[LogLine]) -> list[Told]:
    lines = list(lines)
    people = [person for line in lines for person in (line.leaving, line.joining) if person]
    names = names_seen_by(visit.user, people)
    return [_told(visit, line, names) for line in lines]


def _told(visit: Visit, line: LogLine, names: dict[int, str]) -> Told:
    details = [str(each) for each in (line.matchday, line.fixture, line.entry, line.detail) if each]
    what = line.get_act_display()
    if line.school_id and line.school_id not in visit.organisations:
        school = visit.schools.get(line.school_id)
        return Told(line.at, school.name if school else _("The organisers"), what, details, "")
    is_lineup = line.act == Act.LINEUP
    if line.leaving_id:
        details.append((_("%s left") if is_lineup else "%s") % names[line.leaving_id])
    if line.joining_id:
        details.append((_("%s joined") if is_lineup else "%s") % names[line.joining_id])
    return Told(line.at, str(line.by or _("The site")), what, details, line.reason)
