"""Telling open pages that a school's names have changed."""

from collections.abc import Collection
from functools import partial

from django.db import transaction

from accounts.topics import affairs_of
from core.live.changes import announce
from games.services.pages import refresh_pages_naming, refresh_pages_of_staff
from games.topics import games_under
from schools import hooks
from schools.models import School
from schools.topics import homework_in


def refresh_names(school: School, pupil_ids: Collection[int] = ()) -> None:
    """After a change to a class's name, or to a pupil's name, class or being at the school.

    Any lesson may be concerned, because its screen tells namesakes in a class apart.
    """
    announce(
        games_under(school.organisation_id), homework_in(school.pk), *map(affairs_of, pupil_ids)
    )
    refresh_pages_naming(pupil_ids)
    refresh_pages_of_staff([school.organisation_id])
    for follow in hooks.register_changed:
        transaction.on_commit(partial(follow, school))
