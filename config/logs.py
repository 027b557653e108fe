import logging
import re

# PostgreSQL quotes the whole row that broke a constraint, secret and all.
QUOTED_ROW = re.compile(r"^DETAIL: .*$", re.MULTILINE)
CREDENTIALS_IN_URLS = ("token", "key", "code")


class DiscreetFormatter(logging.Formatter):
    """Plain tracebacks, less the two places where they would carry a secret."""

    def format(self, record: logging.LogRecord) -> str:
        line = QUOTED_ROW.sub("DETAIL: [hidden]", super().format(record))
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        for name in CREDENTIALS_IN_URLS:
            if match and match.kwargs.get(name):
                line = line.replace(str(match.kwargs[name]), "[hidden]")
        return line
