"""With no SITE_URL, `serve` finds the address. A worker started apart learns it from a note."""

from datetime import datetime
from pathlib import Path

from django.conf import settings

from ops.private_files import written_whole


def note() -> None:
    if _noted() != settings.SITE_URL:
        with written_whole(_path()) as file:
            file.write(settings.SITE_URL.encode())


def follow(now: datetime | None = None) -> None:
    settings.SITE_URL = _noted() or settings.SITE_URL


def _noted() -> str:
    return _path().read_text("utf-8") if _path().exists() else ""


def _path() -> Path:
    return Path(settings.DATA_DIR) / "served-at"
