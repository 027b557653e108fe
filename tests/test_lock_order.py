"""The check in `tests.lock_order` can fail, and the services that once deadlocked do not."""

from functools import partial

import pytest
from django.db import transaction

from accounts import erasure
from accounts.models import User
from games.models import Game
from games.services import outages
from schools.classes import services as classes
from schools.settings import services as school_settings
from tests import seasons
from tests.games_played import new_game, worker_has_been_running
from tests.races import at_once
from tests.schools.factories import make_class, make_school
from tests.seasons import at, day

pytestmark = pytest.mark.postgres


def lock_user(user):
    User.objects.select_for_update().get(pk=user.pk)


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        (["ann", "ben", "game", "ann"], None),
        (["game", "ann"], "accounts_user {ann} was locked after games_game"),
        (["ben", "ann"], "accounts_user {ann} was locked after accounts_user"),
        (["everyone"], "one statement locked several accounts_user rows"),
    ],
)
def test_only_a_lock_out_of_order_is_a_fault(ann, ben, lock_faults, steps, fault):
    game = new_game(ann, ben)
    actions = {
        "ann": partial(lock_user, ann),
        "ben": partial(lock_user, ben),
        "game": partial(Game.objects.lock, game.pk),
        "everyone": partial(User.objects.update, time_zone="Asia/Tokyo"),
    }

    with transaction.atomic():
        for step in steps:
            actions[step]()

    if fault:
        assert fault.format(ann=ann.pk) in lock_faults.pop()
    assert lock_faults == []


def test_holidays_settings_leavers_and_an_outage_can_all_come_at_once(transactional_db, ann):
    school = make_school(ann)
    erased, archived, *_ = make_class(school, "4B", list("ABCDEFGHIJKL")).pupils.all()
    seasons.publish(seasons.school_draft(school, ann, size=3, turn_days=3), ann)
    seasons.tick(at(0, 8))
    worker_has_been_running(at(0, 9))
    now = at(1)
    settings = {"name": "Oak", "time_zone": "Europe/Paris", "blocked_words": []}

    results = at_once(
        partial(
            school_settings.close_days,
            school=school,
            first_day=day(2),
            last_day=day(3),
            reason="",
            now=now,
        ),
        partial(erasure.erase, user=erased.user, now=now),
        partial(
            school_settings.change_settings, school=school, weekdays=range(4), now=now, **settings
        ),
        partial(classes.archive, school=school, pupils=[archived], now=now),
        partial(outages.catch_up, now),
    )

    assert [each for each in results if isinstance(each, Exception)] == []
