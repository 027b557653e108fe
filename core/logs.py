import logging
import re

from django.conf import settings

# PostgreSQL quotes the whole row that broke a constraint, secret and all.
QUOTED_ROW = re.compile(r"^DETAIL: .*$", re.MULTILINE)
CREDENTIALS_IN_URLS = ("token", "key", "code")


class DiscreetFormatter(logging.Formatter):
    """Plain tracebacks, less the two places where they would carry a secret."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "django.security.DisallowedHost":
            record = _in_operators_words(record)
        line = QUOTED_ROW.sub("DETAIL: [hidden]", super().format(record))
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        for name in CREDENTIALS_IN_URLS:
            if match and match.kwargs.get(name):
                line = line.replace(str(match.kwargs[name]), "[hidden]")
        return line


def _in_operators_words(record: logging.LogRecord) -> logging.LogRecord:
    """Django's advice is to edit ALLOWED_HOSTS, and its traceback says nothing."""
    host = record.request.META.get("HTTP_HOST", "")  # type: ignore[attr-defined]
    said = {"msg": "Refused a request for %.100r, because SITE_URL is %s", "exc_info": None}
    return logging.makeLogRecord(
        vars(record) | said | {"args": (host, settings.SITE_URL), "exc_text": None}
    )
