"""From an upload's bytes to its cells."""

import re

from django.utils.translation import gettext as _

from core.text_encoding import encoding_of
from schools.rosters.delimited import read_text
from schools.rosters.tables import Source
from schools.rosters.workbooks import is_workbook, read_workbook, wrong_kind

# Keeps the bytes that an encoding has no letter for, so that another can be tried.
KEEPING_BYTES = "surrogateescape"


def open_upload(content: bytes | str, encoding: str | None) -> Source:
    """`encoding` applies only to a file that is not Unicode."""
    if isinstance(content, str):
        return Source([read_text(content)])
    if is_workbook(content):
        return Source(read_workbook(content))
    _refuse_other_formats(content)
    detected = encoding_of(content) or ""
    if detected.startswith("utf") or content.isascii():
        encoding = detected if detected.startswith("utf") else "utf-8"
        return Source([read_text(content.decode(encoding, "replace"))], encoding)
    encoding = encoding or "cp1252"
    return Source([read_text(content.decode(encoding, KEEPING_BYTES))], encoding, is_unicode=False)


def _refuse_other_formats(data: bytes) -> None:
    signatures = {
        rb"%PDF": _("a PDF"),
        rb"\x89PNG|\xff\xd8\xff|GIF8": _("a picture"),
        rb"\{\\rtf": _("a rich text (.rtf) file"),
        rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)": _("a web page or an XML file"),
    }
    for signature, kind in signatures.items():
        if re.match(signature, data[:200]):
            raise wrong_kind(kind)
