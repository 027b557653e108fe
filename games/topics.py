"""The topics of `core.live` that are about games."""

from hashlib import blake2b


def games_under(organisation_id: int) -> str:
    """Every game of a school's lessons, or of a league."""
    return f"games/{organisation_id}"


def sheets_of(series_id: str) -> str:
    """What spectators see of a match. They are never told a game's id."""
    return f"sheets/{blake2b(series_id.encode(), digest_size=10).hexdigest()}"
