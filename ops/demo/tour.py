"""Filling the demo's database, and telling a visitor where to look."""

from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.test.utils import override_settings
from django.urls import reverse

from ops import worker
from ops.demo import (
    daily,
    friends,
    homework,
    lessons,
    miscount,
    pictures,
    ratings,
    school,
    strangers,
)
from ops.demo.people import Person


def build(now: datetime) -> list[Person]:
    scenes = (friends, school, miscount, strangers, lessons, ratings)
    people = [person for scene in scenes for person in scene.build(now)]
    daily.add_to(people, now)
    pictures.add_to(people, now)
    homework.add_to(people, now)
    catch_up(now)
    return people


def catch_up(now: datetime) -> None:
    """Do the worker's backlog unseen, or weeks of mail would push the sign-ins off the screen."""
    with override_settings(EMAIL_BACKEND="django.core.mail.backends.dummy.EmailBackend"):
        worker.run_once(now)


def guide(people: list[Person]) -> Iterator[str]:
    yield "This is a demo. Its people are invented, and all of it is deleted when it stops."
    yield "Open an address and sign in. A private window lets you be a second person."
    width = max(len(what) for person in people for what in person.pages)
    for person in people:
        yield ""
        pages = person.pages
        if person.user.is_pupil:
            yield f"{person.role}  (card code {person.password})"
            pages = {"Type the code here first": reverse("schools:card")} | pages
        else:
            yield f"{person.user.username}  (password {person.password})  {person.role}"
        for what, path in pages.items():
            yield f"  {what:{width}}  {settings.SITE_URL}{path}"
    yield ""
