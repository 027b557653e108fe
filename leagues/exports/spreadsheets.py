"""A league's spreadsheets. Whatever people typed stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from core.spreadsheets import guard
from leagues.tables.results import Results


def table_csv(results: Results) -> bytes:
    headings = [_("Division"), _("Place"), _("Team"), _("School"), _("Played"), _("Won")]
    headings += [_("Drawn"), _("Lost"), _("Games for"), _("Games against"), _("Points")]
    headings += [_("Tie"), _("Provisional")]
    rows = [
        [
            *(table.division.number, row.standing.place, row.team.name, row.team.school),
            *(row.standing.played, row.standing.won, row.standing.drawn, row.standing.lost),
            *(row.standing.games_for, row.standing.games_against, row.standing.points),
            *(row.tie, _("yes") if table.is_provisional else _("no")),
        ]
        for table in results.tables
        for row in table.rows
    ]
    return _csv([headings, *rows])


def fixtures_csv(results: Results) -> bytes:
    headings = [_("Matchday"), _("Division"), _("Opens"), _("Closes"), _("First team")]
    headings += [_("Second team"), _("First team's games"), _("Second team's games"), _("Status")]
    numbers: dict[int | None, int] = {each.pk: each.number for each in results.divisions}
    rows = [
        [
            *(line.matchday, numbers[line.first.division_id]),
            *(_wall_clock(line.opens_at), _wall_clock(line.closes_at)),
            *(line.first.name, line.second.name),
            *((line.score.first_won, line.score.second_won) if line.score else ("", "")),
            line.status,
        ]
        for line in results.lines(results.league.fixtures.all())
    ]
    return _csv([headings, *rows])


def _wall_clock(moment: datetime | None) -> datetime | None:
    return moment and timezone.localtime(moment).replace(tzinfo=None, microsecond=0)


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
