"""What teachers jot beside a name. It may be a need or an illness, and classmates see names."""

import re

from schools.rosters.headings import is_private

# One letter or digit in brackets stays, as it tells two Sams apart.
BRACKETED = re.compile(r"[(\[][^()\[\]]{2,}[)\]]")
AFTER_A_DASH = re.compile(r" [-\u2013\u2014] (.+)")


def without_remarks(name: str) -> str:
    name = BRACKETED.sub(" ", name)
    # "Ann Lee - Fox" is a surname.
    if (found := AFTER_A_DASH.search(name)) and (found[1][0].islower() or is_private(found[1])):
        name = name[: found.start()]
    return " ".join(name.split()).rstrip("* ")
