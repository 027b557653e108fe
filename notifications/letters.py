"""Writing mail from a pair of templates."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.text import Truncator

LONGEST_SUBJECT = 200


@dataclass(frozen=True)
class Letter:
    """Letters with the same `thread` show as one conversation, if their subjects agree."""

    subject: str
    text: str
    html: str
    thread: str = ""


def write(template: str, context: Mapping[str, Any], *, subject: str, thread: str = "") -> Letter:
    """Render `<template>.txt` and `<template>.html`."""
    subject = header_safe(subject)
    context = {"site_url": settings.SITE_URL, "subject": subject, **context}
    return Letter(
        subject=subject,
        text=render_to_string(f"{template}.txt", context).strip() + "\n",
        html=render_to_string(f"{template}.html", context),
        thread=thread,
    )


def absolute_url(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def header_safe(subject: str) -> str:
    """One line of printable characters, none of which a mail program decodes into others."""
    line = str(subject).replace("=?", "= ?")
    if not line.isprintable():
        line = "".join(char if char.isprintable() else " " for char in line)
    line = " ".join(line.split())
    return line if len(line) <= LONGEST_SUBJECT else Truncator(line).chars(LONGEST_SUBJECT)
