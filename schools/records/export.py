"""Everything that a school holds, as a zip file of spreadsheets."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.text import slugify

from core.csv_writing import write_csv
from leagues.exports import spreadsheets
from leagues.models import League
from leagues.tables.results import Results
from schools.models import School
from schools.records import class_games, daily_sheet, homework_sheets, play_sheets, register_sheets

# Each takes the school and gives its headings, then its rows.
SHEETS = {
    "school": register_sheets.settings,
    "holidays": register_sheets.holidays,
    "teachers": register_sheets.teachers,
    "invitations": register_sheets.invitations,
    "classes": register_sheets.classes,
    "pupils": register_sheets.pupils,
    "log": register_sheets.log,
    "lessons": play_sheets.lessons,
    "class-games": class_games.sheet,
    "games": play_sheets.games,
    "daily-puzzles": daily_sheet.daily_puzzles,
    "homework": homework_sheets.homework,
    "homework-pieces": homework_sheets.pieces,
    "teams": play_sheets.teams,
    "team-talk": play_sheets.team_talk,
    "cases": play_sheets.cases,
    "league-notes": play_sheets.league_notes,
}


def everything_in(school: School) -> bytes:
    """Rows are packed as they are read, so years of games need little memory."""
    file = io.BytesIO()
    with timezone.override(school.zone), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        guide = render_to_string("schools/records/read-me.txt", {"school": school})
        archive.writestr("read-me.txt", guide.encode("utf-8-sig"))
        for name, rows_of in SHEETS.items():
            with archive.open(f"{name}.csv", "w") as sheet:
                write_csv(sheet, rows_of(school))
        for league in League.objects.published().filter(schools=school.organisation_id):
            results, stem = Results(league), f"leagues/{slugify(league.name)}-{league.pk}"
            archive.writestr(f"{stem}-table.csv", spreadsheets.table_csv(results))
            archive.writestr(f"{stem}-fixtures.csv", spreadsheets.fixtures_csv(results))
    return file.getvalue()
