"""One whole reading, from an upload to a proposal. Start here to follow the reader."""

from dataclasses import replace
from typing import NamedTuple

from schools.rosters import carried_cells
from schools.rosters.files import open_upload
from schools.rosters.proposal import propose
from schools.rosters.roster import Layout, Mapping, Roster, UnreadableRoster
from schools.rosters.sheet_choice import survey
from schools.rosters.tables import tidy


class Job(NamedTuple):
    content: bytes | str
    mapping: Mapping | None = None
    encoding: str | None = None
    is_packed: bool = False  # The content is from `carried_cells.pack`.


def run(job: Job) -> Roster:
    """A layout's `carried` is not signed yet: only the site has the key."""
    if job.is_packed:
        source = carried_cells.unpack(str(job.content), job.encoding)
    else:
        source = open_upload(job.content, job.encoding)
    sheets = [survey(tidy(table)) for table in source.tables]

    def completed(layout: Layout) -> Layout:
        packed = carried_cells.pack(source, sheets)
        return replace(
            layout, encoding=source.encoding, is_unicode=source.is_unicode, carried=packed
        )

    try:
        roster = propose([sheet for sheet in sheets if sheet.table.rows], job.mapping)
    except UnreadableRoster as error:
        error.layout = completed(error.layout)
        raise
    return replace(roster, layout=completed(roster.layout))
