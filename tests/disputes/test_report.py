from datetime import timedelta

import pytest

from core.errors import Refused
from disputes.models import Case
from disputes.rules import Decision
from disputes.views.turn_page import parts
from games.models import Venue
from games.rules import Options
from games.services.starting import Entrant, start_game
from tests.disputes.helpers import by_hand, organisation_of, page, report, resign, rule
from tests.games_played import MONDAY, fresh, new_game


def test_a_report_stops_nothing_and_outlasts_the_game(ann, ben):
    game = new_game(ann, ben)
    case = report(game, ben)
    assert fresh(game).sides[0].deadline == MONDAY + timedelta(days=3)
    resign(game, ann)
    assert list(Case.objects.open()) == [case]


def test_each_side_reports_once(game, ann, ben):
    report(game, ben)
    report(game, ann)
    with pytest.raises(Refused, match="Each side can report one"):
        report(game, ben)


def test_a_report_can_be_made_for_seven_days_after_the_end(game, ann, ben):
    resign(game, ben)
    report(game, ben, now=MONDAY + timedelta(days=7))
    with pytest.raises(Refused, match="too late"):
        report(game, ann, now=MONDAY + timedelta(days=7, seconds=1))


def test_a_practice_game_has_no_reports(client, ann):
    game = start_game(
        options=Options(),
        first=Entrant([ann], secret="4271"),
        second=Entrant(computer_level="easy"),
        now=MONDAY,
    )
    with pytest.raises(Refused, match="against the computer"):
        report(game, ann)
    assert "Report a problem" not in page(client, ann, game.get_absolute_url())
    assert client.get(f"/game/{game.pk}/cases/").status_code == 404


def test_a_report_that_its_organisation_cannot_hear_goes_to_the_site(ann, ben, judy):
    case = report(by_hand(ann, ben, venue=Venue(organisation=organisation_of(ann))), ben)
    assert list(Case.objects.heard_by(judy)) == [case]


def test_reporting_and_answering_on_the_record_page(client, ann, ben, olga, time_machine):
    time_machine.move_to(MONDAY)
    game = new_game(ann, ben)
    url = f"/game/{game.pk}/cases/"
    assert url in page(client, ben, game.get_absolute_url())
    refused = client.post(url, {"form": "report", "note": "Too quick"}).text
    assert "Choose what went wrong." in refused
    assert "Too quick" in refused
    client.post(url, {"form": "report", "preset": "outside_help", "note": "Too quick"})
    assert "I think they had help from outside. Too quick" in page(client, ann, url)
    client.post(url, {"form": "answer", "case": Case.objects.get().pk, "note": "Just lucky"})
    assert "Just lucky" in page(client, ben, url)
    client.force_login(olga)
    assert (client.get(url).status_code, client.post(url).status_code) == (404, 404)


def test_an_ordinary_turn_page_pays_no_query_for_disputes(ann, ben, django_assert_num_queries):
    side = new_game(ann, ben).sides[0]
    with django_assert_num_queries(0):
        assert [part.slot for part in parts(side, ann)] == ["actions"]


def test_a_report_and_its_ruling_show_on_a_live_automatic_game(
    client, ann, ben, judy, time_machine
):
    time_machine.move_to(MONDAY)
    game = new_game(ann, ben)
    url = game.get_absolute_url()
    case = report(game, ben)
    assert "ben reported a problem." in page(client, ann, url)
    client.post(url, {"form": "answer", "case": case.pk, "note": "Just lucky"})
    assert "Just lucky" in page(client, ben, url)
    rule(case, judy, Decision.DISMISS)
    assert "Ruling: Dismiss the case" in page(client, ben, url)
