from django.core.management import CommandError


class BackupError(CommandError):
    """A line for the operator, which says what is wrong and what to do."""


def first_line(error: Exception) -> str:
    """The lines after it may quote a row, secret and all."""
    return (getattr(error, "strerror", None) or str(error)).partition("\n")[0].rstrip(".")
