from collections.abc import Iterable
from functools import cache
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

# The admin's copies of jQuery and the like, and the builds of htmx that no page loads.
RARELY_FETCHED = ("admin/js/vendor/", "django_htmx/ext/", "django_htmx/htmax", "django_htmx/htmx-4")


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Every page names a dozen files, whose addresses cannot change while the site runs.
        self.url = cache(super().url)

    def compress_files(self, paths: Iterable[str]) -> Any:
        """Compressing them all would take most of a first start."""
        return super().compress_files([p for p in paths if not p.startswith(RARELY_FETCHED)])
