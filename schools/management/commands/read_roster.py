import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from schools.rosters import MAX_BYTES, UnreadableRoster, read_roster
from schools.rosters.roster import place


class Command(BaseCommand):
    help = (
        "Print a class list's pupils as JSON, storing nothing. Skipped rows go to standard error."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the list, as CSV, TSV, text or xlsx")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with options["file"].open("rb") as file:
                roster = read_roster(file.read(MAX_BYTES + 1))
        except (OSError, UnreadableRoster) as error:
            raise CommandError(error) from error
        for skipped in roster.skipped:
            self.stderr.write(f"Skipped {place(skipped.row, skipped.sheet)}: {skipped.reason}")
        pupils = [
            {"name": pupil.name, "class": pupil.class_name, "id": pupil.school_id}
            for pupil in roster.pupils
        ]
        self.stdout.write(json.dumps(pupils))
