"""The encoding of a score sheet or a class list that an editor or a spreadsheet saved."""

import chardet

# Left to choose among every encoding, chardet misreads short Windows files.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def encoding_of(data: bytes) -> str | None:
    """In lower case, or None if the bytes do not look like text."""
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    return found and found.lower()
