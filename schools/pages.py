"""Telling open pages that a school's names have changed."""

from collections.abc import Collection

from core.live.changes import announce
from games.services.pages import refresh_pages_naming, refresh_pages_of_staff
from games.topics import games_under
from schools.models import School


def refresh_names(school: School, pupil_ids: Collection[int] = ()) -> None:
    """After a change to a class's name, or to a pupil's name, class or being at the school.

    Any lesson may be concerned, because its screen tells namesakes in a class apart.
    """
    announce(games_under(school.organisation_id))
    refresh_pages_naming(pupil_ids)
    refresh_pages_of_staff([school.organisation_id])
