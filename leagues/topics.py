"""The topics of `core.live` that are about leagues."""

from hashlib import blake2b


def table_of(league_id: str) -> str:
    """Its name, state, entries and results. The public link shows this, and never the id."""
    return f"table/{blake2b(league_id.encode(), digest_size=10).hexdigest()}"
