from collections.abc import Sequence

from accounts import hooks
from accounts.models import User


def names_seen_by(viewer: User | None, people: Sequence[User]) -> dict[int, str]:
    """What this viewer may call each person, by user id. Only pupils have a guarded name."""
    names = {person.pk: person.display_name for person in people}
    pupils = [person for person in people if person.is_pupil and not person.erased_at]
    if viewer and pupils:
        for real_names in hooks.real_names:
            names |= real_names(viewer, pupils)
    return names
