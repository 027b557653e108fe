"""Setting up a league drops nothing that was typed, and deletes nothing unasked."""

import pytest
from django.urls import reverse

from leagues.setup import entering
from tests import seasons
from tests.forms import browser, form_on
from tests.seasons import BEFORE, day


@pytest.fixture
def draft(ann, time_machine):
    time_machine.move_to(BEFORE)
    return seasons.club_draft(ann, 4)


def test_adding_a_break_keeps_the_dates_just_typed(draft, ann):
    client, add = browser(ann), reverse("leagues:close_days", args=[draft.pk])
    path, fields = form_on(client, reverse("leagues:dates", args=[draft.pk]), "last_day")
    assert f'form="dates" name="detour" value="{add}"' in client.get(path).text

    assert client.post(path, fields | {"last_day": day(39), "detour": add}).url == add
    assert not draft.divisions.exists()  # The break may change which divisions fit.
    _, break_fields = form_on(client, add, "first_day")
    assert client.post(add, break_fields | {"first_day": day(7)}).url == path

    assert form_on(client, path, "last_day")[1]["last_day"] == [day(39).isoformat()]
    assert f"remove/?first_day={day(7)}&amp;last_day={day(7)}" in client.get(path).text


def test_a_detour_never_leaves_the_league(draft, ann):
    client = browser(ann)
    path, fields = form_on(client, reverse("leagues:dates", args=[draft.pk]), "last_day")
    answer = client.post(path, fields | {"detour": "//elsewhere.example/"})
    assert answer.url == reverse("leagues:preview", args=[draft.pk])


def asks_then_does(user, linked_from, path, count):
    """The counts after opening the question, and after answering it."""
    client = browser(user)
    assert f'href="{path}"' in client.get(linked_from).text
    answer = form_on(client, path, "csrfmiddlewaretoken")
    asked = count()
    client.post(*answer)
    return asked, count()


def test_removing_an_entry_asks_first(draft, ann):
    entry = draft.entries.first()
    path = reverse("leagues:remove_entry", args=[draft.pk, entry.pk])
    assert asks_then_does(ann, entry.get_absolute_url(), path, draft.entries.count) == (4, 3)


def test_leaving_asks_first(draft, ben):
    entering.enter_alone(league=draft, player=ben)
    page, path = (reverse(f"leagues:{name}", args=[draft.pk]) for name in ("entered", "leave"))
    assert asks_then_does(ben, page, path, draft.entries.count) == (5, 4)


def test_removing_an_organiser_asks_first(draft, ann, ben):
    draft.organisation.staff.add(ben)
    page = reverse("leagues:settings", args=[draft.pk])
    path = reverse("leagues:drop_organiser", args=[draft.pk, ben.pk])
    assert asks_then_does(ann, page, path, draft.organisation.staff.count) == (2, 1)


def test_starting_a_schools_teams_again_asks_first(ann, oak):
    league = seasons.school_draft(oak, ann)
    page, path = (
        reverse(f"schools:{name}", args=[oak.pk, league.pk])
        for name in ("league_teams", "teams_again")
    )
    assert asks_then_does(ann, page, path, league.entries.count) == (2, 0)
