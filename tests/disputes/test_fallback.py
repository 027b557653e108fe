from datetime import timedelta

import pytest

from core import jobs
from disputes.models import Case
from disputes.services.fallback import rule_on_neglected_disputes
from games.models import Calendar, Venue
from tests.disputes.helpers import ben_is_wronged, by_hand, organisation_of, question, report, turns
from tests.games_played import MONDAY

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def rulings_by(now, case):
    rule_on_neglected_disputes(now)
    return [(ruling.decision, ruling.authority) for ruling in case.rulings.all()]


def test_the_worker_runs_it():
    assert rule_on_neglected_disputes in jobs.every_round


def test_a_true_miscount_gets_the_standard_ruling_after_three_days(miscounted, ben, judy):
    case = question(miscounted, ben)
    assert rulings_by(MONDAY + 3 * DAY - MINUTE, case) == []
    assert rulings_by(MONDAY + 3 * DAY, case) == [("standard", "long_wait")]
    assert rulings_by(MONDAY + 4 * DAY, case) == [("standard", "long_wait")]


def test_anything_else_is_dismissed(game, ann, judy):
    case = question(turns(game, "1234"), ann)
    assert rulings_by(MONDAY + 3 * DAY, case) == [("dismiss", "long_wait")]


def test_closed_days_are_not_counted(ann, ben, judy):
    calendar = Calendar.objects.create(weekdays=[0, 1, 2])
    case = question(ben_is_wronged(by_hand(ann, ben, venue=Venue(calendar=calendar))), ben)
    assert rulings_by(MONDAY + 7 * DAY - MINUTE, case) == []
    assert rulings_by(MONDAY + 7 * DAY, case) == [("standard", "long_wait")]


def test_with_no_referee_the_worker_rules_and_not_the_request(miscounted, ben):
    case = question(miscounted, ben)
    assert case.is_open
    assert rulings_by(MONDAY, case) == [("standard", "no_referee")]


@pytest.mark.parametrize("who", ["judy", "root"])
def test_a_referee_who_plays_in_the_game_is_not_waited_for(request, ben, who):
    case = question(ben_is_wronged(by_hand(request.getfixturevalue(who), ben)), ben)
    assert rulings_by(MONDAY, case) == [("standard", "no_referee")]


def test_a_superuser_is_waited_for(miscounted, ben, root):
    assert rulings_by(MONDAY, question(miscounted, ben)) == []


def test_a_league_whose_only_organiser_plays_does_not_wait(ann, ben, judy):
    case = question(
        ben_is_wronged(by_hand(ann, ben, venue=Venue(organisation=organisation_of(ann)))), ben
    )
    assert rulings_by(MONDAY, case) == [("standard", "no_referee")]


def test_a_report_waits_for_ever(game, ben):
    assert rulings_by(MONDAY + 99 * DAY, report(game, ben)) == []


def test_disputes_in_good_hands_cost_one_query(ann, ben, olga, judy, django_assert_num_queries):
    for venue in (Venue(), Venue(organisation=organisation_of(olga))):
        question(ben_is_wronged(by_hand(ann, ben, venue=venue)), ben)
    with django_assert_num_queries(1):
        rule_on_neglected_disputes(MONDAY + DAY)
    assert Case.objects.open().count() == 2
