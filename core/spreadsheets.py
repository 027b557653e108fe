"""Keeping typed text as text in a CSV file."""

import re

FORMULA_LIKE = re.compile(r"'*[=+\-@]")
# Excel would drop these cells' zeros, round them, or turn them into dates.
NUMBER_LIKE = re.compile(
    r"0\d+|\d{12,}|\d+[-/.,:e ][-/.,:\d ]*\d|\d+ [ap]m?"
    r"|(\d+[-/ ]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[-/ ]?\d*",
    re.IGNORECASE,
)


def guard(text: str) -> str:
    """Write a CSV cell so that a spreadsheet takes it as text."""
    if FORMULA_LIKE.match(text) or re.match(r"'+\d", text):
        return f"'{text}"
    return f'="{text}"' if NUMBER_LIKE.fullmatch(text) else text


def unguard(text: str) -> str:
    if re.match(r"'+[=+\-@\d]", text):
        return text[1:]
    quoted = re.fullmatch(r'="([^"]*)"', text)
    return quoted[1] if quoted else text
