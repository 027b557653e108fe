"""Text from a file that an editor or a spreadsheet saved."""

import codecs
import io
import re

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}
PADDING = re.compile(r'(?<!\x00)\x00++(?=[,;|"\t\r\n]|$)')  # Left by fixed-width exports.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


class NotText(ValueError):
    pass


def lines_of(content: bytes | str) -> list[str]:
    """Split at any system's line ends, so that line numbers match an editor's."""
    text = content if isinstance(content, str) else _decode(content)
    text = PADDING.sub("", text)
    if CONTROL_CHARACTERS.search(text):
        raise NotText
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return io.StringIO(text, newline=None).read().split("\n")


def _decode(data: bytes) -> str:
    marked = [encoding for encoding, marks in MARKS.items() if data.startswith(marks)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise NotText
