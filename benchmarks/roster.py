"""How long a teacher waits for 3,000 pupils: the upload, the preview and the confirmation.

Run it with `python -m benchmarks.roster`. It uses a throwaway SQLite database.
"""

import os
import re
import sys
import tempfile
import time
from itertools import islice, product

import django

PUPILS = 3000
CLASS_SIZE = 30
TARGET_SECONDS = 10


def time_imports() -> dict[str, float]:
    """Django must be set up first."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.core.management import call_command
    from django.test import Client

    from accounts.models import User
    from schools.rosters import RosterPupil, to_csv, to_xlsx
    from schools.staff.services import create_school

    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    teacher = User.objects.create(username="teacher")
    client = Client(headers={"Host": "localhost"})
    client.force_login(teacher)
    syllables = islice(product(["ka", "lo", "mi", "ne", "ru", "sa", "ti", "vo"], repeat=4), PUPILS)
    names = [f"{a}{b} {c}{d}".title() for a, b, c, d in syllables]

    seconds = {}
    for extension, write in {"csv": to_csv, "xlsx": to_xlsx}.items():
        school = create_school(teacher=teacher, name=extension, time_zone="UTC")
        url = f"/schools/{school.pk}/import/"
        for year, case in {"4": "all new", "5": "all changing class"}.items():
            content = write(
                RosterPupil(name, f"{year}/{n // CLASS_SIZE}", f"A{n}")
                for n, name in enumerate(names)
            )
            started = time.perf_counter()
            page = client.post(url, {"file": SimpleUploadedFile("list", content)})
            (sealed,) = re.findall(r'name="pupils" value="([^"]+)"', page.text)
            client.post(f"{url}confirm/", {"pupils": sealed}, follow=True)
            seconds[f"{extension}, {case}"] = time.perf_counter() - started
            if school.pupils.filter(school_class__name__startswith=year).count() != PUPILS:
                raise SystemExit(f"Pupils are missing: {extension}, {case}")
    return seconds


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", DATA_DIR=folder)
        django.setup()
        seconds = time_imports()
    for case, taken in seconds.items():
        print(f"{PUPILS:,} pupils, {case}: {taken:.1f} s (target {TARGET_SECONDS} s)")
    return 0 if max(seconds.values()) <= TARGET_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
