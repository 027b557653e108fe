from games.models import Side


def refresh_pages(*sides: Side) -> None:
    """Make the next poll from each of these sides fetch the board."""
    for side in sides:
        side.version += 1
        side.save(update_fields=["version"])
