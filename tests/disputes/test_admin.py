from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext

from disputes.models import Case
from disputes.rules import Decision
from tests.disputes.helpers import ben_is_wronged, by_hand, page, question, report, resign, rule
from tests.factories import UserFactory
from tests.games_played import MONDAY

QUEUE = "/admin/disputes/case/"


@pytest.fixture
def cases(client, ann, ben, olga, judy, time_machine):
    time_machine.move_to(MONDAY + timedelta(hours=2))
    client.force_login(judy)
    newer = question(ben_is_wronged(by_hand(ann, ben)), ben, now=MONDAY + timedelta(hours=1))
    older = report(by_hand(ann, olga), olga)
    closed = report(by_hand(ann, ben), ben)
    rule(closed, judy, Decision.DISMISS)
    question(ben_is_wronged(by_hand(judy, ben)), ben)
    return older, newer, closed


def listed(client, query=""):
    return list(client.get(QUEUE + query).context["cl"].result_list)


def test_the_queue_is_other_peoples_open_cases_oldest_first(client, cases):
    older, newer, _ = cases
    assert listed(client) == [older, newer]


def test_the_queue_can_be_filtered_and_searched(client, cases):
    older, newer, closed = cases
    assert listed(client, "?state=closed") == [closed]
    assert listed(client, "?has_miscount__exact=1") == [newer]
    assert listed(client, "?kind__exact=report&state=all") == [older, closed]
    assert listed(client, "?q=olga") == [older]
    assert listed(client, f"?q={newer.game_id}") == [newer]


@pytest.mark.parametrize("query", ["clues__guess=1234", "game__side__secret=4271"])
def test_the_address_bar_cannot_read_evidence(client, cases, query):
    assert client.get(f"{QUEUE}?{query}").status_code == 400


def test_a_case_opens_on_the_case_page(client, cases):
    case = cases[0]
    assert client.get(f"{QUEUE}{case.pk}/change/").url == case.get_absolute_url()


def test_the_action_rules_on_proven_miscounts_only(client, cases, judy):
    post = {"action": "give_standard_ruling", "index": 0, "_selected_action": [c.pk for c in cases]}
    assert "standard ruling in 1 case." in client.post(QUEUE, post, follow=True).text
    assert list(Case.objects.heard_by(judy).open()) == [cases[0]]


def test_one_button_does_so_for_the_whole_queue(client, cases):
    assert "Give the standard ruling to 1 proven miscount" in client.get(QUEUE).text
    assert client.post("/cases/proven/", {"from": "admin"}).url == QUEUE
    assert listed(client) == [cases[0]]


@pytest.mark.parametrize("url", [QUEUE, "/cases/", "/admin/games/game/"])
def test_a_longer_list_takes_no_more_queries(client, cases, ann, ben, root, url):
    client.force_login(root)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(url)
        return len(made)

    queries()
    before = queries()
    report(by_hand(ann, ben), ben)
    assert queries() == before


def test_the_group_grants_the_queue_and_nothing_more(client, db):
    Group.objects.all().delete()
    import_module("disputes.migrations.0002_adjudicators").create_group(apps, None)
    user = UserFactory(is_staff=True)
    user.groups.add(Group.objects.get(name="Adjudicators"))
    assert user.get_all_permissions() == {"disputes.rule_on_case"}
    assert QUEUE in page(client, user, "/admin/")
    for url in ("/admin/accounts/user/", "/admin/games/game/", f"{QUEUE}add/"):
        assert client.get(url).status_code == 403


def test_other_staff_do_not_get_the_queue(client, db):
    client.force_login(UserFactory(is_staff=True))
    assert client.get(QUEUE).status_code == 403


def test_a_disputed_game_can_be_found_and_read_but_not_edited(client, miscounted, ben, judy, root):
    case = question(miscounted, ben)
    url = f"/admin/games/game/{miscounted.pk}/"
    assert url in page(client, root, "/admin/games/game/?q=ben")
    assert "4271" not in client.get(f"{url}change/").text
    resign(rule(case, judy, Decision.STANDARD), ben)
    assert "Corrected to 1 bull, 2 cows." in client.get(f"{url}change/").text
    for refused in (f"{url}change/", f"{url}delete/", f"{QUEUE}{case.pk}/delete/"):
        assert client.post(refused, {"post": "yes"}).status_code == 403


def test_a_games_record_leads_to_its_rulings(client, miscounted, ben, judy, root):
    case = question(miscounted, ben)
    rule(case, judy, Decision.VOID)
    record = page(client, root, f"/admin/games/game/{miscounted.pk}/change/")
    assert f"{QUEUE}?state=all&amp;q={miscounted.pk}" in record
    assert "View on site" not in record
    listed = client.get(QUEUE, {"state": "all", "q": miscounted.pk}).context["cl"].result_list
    assert list(listed) == [case]
