import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from puzzles.sheets import MAX_BYTES, UnreadableSheet, check_sheet, read_sheet
from puzzles.sheets.report import Report, as_data, in_words

UNSOUND, UNREADABLE = 1, 2


class Command(BaseCommand):
    help = "Check a paper score sheet. Exits 0 if it is sound, 1 if not, 2 if it is unreadable."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the sheet, as text or CSV")
        parser.add_argument("--secret", default="", metavar="CODE", help="mark each wrong clue")
        parser.add_argument("--leading-zero", action="store_true", help="codes may start with 0")
        parser.add_argument("--json", action="store_true", help="print the verdict as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with options["file"].open("rb") as file:
                content = file.read(MAX_BYTES + 1)
            sheet = read_sheet(
                content, secret=options["secret"], leading_zero=options["leading_zero"]
            )
        except (OSError, UnreadableSheet) as error:
            if options["json"]:
                self.stdout.write(json.dumps({"errors": str(error).splitlines()}))
            raise CommandError(error, returncode=UNREADABLE) from error

        verdict = check_sheet(sheet)
        if options["json"]:
            self.stdout.write(json.dumps(as_data(verdict)))
        else:
            self.print_report(in_words(verdict))
        if not verdict.is_sound:
            sys.exit(UNSOUND)

    def print_report(self, report: Report) -> None:
        for row in report.rows:
            self.stdout.write(f"{row.number:>3}. {row.guess:<5}  {row.clue:<15}  {row.finding}")
            for reason in row.reasons:
                self.stdout.write(f"       {reason}")
        self.stdout.write("\n".join([*report.notes, "", report.headline, *report.details]))
