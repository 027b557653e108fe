import re
from dataclasses import replace
from datetime import UTC, datetime
from itertools import product

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from schools.cards import codes, signing_in
from schools.cards.services import code_of
from schools.models import Pupil
from tests.live import OpenPage
from tests.matches_played import new_match
from tests.schools.factories import is_signed_in, make_class, sign_in_by_card

pytestmark = pytest.mark.django_db


def try_code(code, **extra):
    return Client().post("/card/", {"code": code, "confirm": ""}, **extra)


@pytest.fixture
def low_limit(monkeypatch):
    monkeypatch.setattr(signing_in, "UNKNOWN_CARDS", replace(signing_in.UNKNOWN_CARDS, most=3))


def test_a_card_asks_before_it_signs_in(client, amara):
    assert "Continue as Amara Okoye?" in client.post("/card/", {"code": code_of(amara)}).text
    client.get("/card/", {"code": code_of(amara), "confirm": ""})
    assert not is_signed_in(client)


def test_the_square_of_a_card_from_1_0_asks_once_and_needs_no_script(client, amara):
    path = f"/card/scan/{code_of(amara)}/"
    page = client.get(path, follow=True)
    assert page.redirect_chain == [("/card/", 302)]
    assert "Continue as Amara Okoye?" in page.text
    assert not is_signed_in(client)
    assert page.cookies["scanned_card"]["max-age"] == 0


def test_scanning_unknown_cards_is_limited_like_typing_them(client, low_limit):
    scans = [client.get(f"/card/scan/{codes.code_for(0, n)}/", follow=True) for n in range(4)]
    assert [page.status_code for page in scans] == [200, 200, 200, 429]


def test_thirty_pupils_sign_in_from_one_address_with_typos(school, low_limit):
    for pupil in make_class(school, "4B", [f"Child {n}" for n in range(30)]).pupils.all():
        code = code_of(pupil)
        wrong_end = code[:-1] + ("A" if code[-1] != "A" else "C")
        for typo in (code[1:], wrong_end, "hello"):
            assert try_code(typo).status_code == 200
        assert try_code(codes.grouped(code).lower()).url == "/"


def test_one_child_trying_an_old_card_locks_nobody_out(tom, low_limit):
    for _ in range(10):
        assert "That card does not work." in try_code(codes.code_for(tom.pk, 0)).text
    assert try_code(code_of(tom)).url == "/"


def test_guessing_is_stopped_for_that_address_only(tom, low_limit):
    answers = [try_code(codes.code_for(0, n)).status_code for n in range(4)]
    assert answers == [200, 200, 200, 429]
    assert try_code(code_of(tom)).status_code == 429
    assert try_code(code_of(tom), REMOTE_ADDR="127.0.0.2").url == "/"


def test_the_database_does_not_hold_the_code(amara):
    assert code_of(amara) not in repr(list(Pupil.objects.values()))


def test_cards_print_the_same_codes_again(teacher, school, amara):
    for _ in range(2):
        assert (
            codes.grouped(code_of(amara))
            in teacher.post(f"/schools/{school.pk}/cards/", follow=True).text
        )


def test_replacing_a_card_ends_it_and_its_sign_ins_once(teacher, school, amara, tom):
    old, finder, classmate = code_of(amara), sign_in_by_card(amara), sign_in_by_card(tom)
    path, first = f"/schools/{school.pk}/pupils/{amara.pk}/card/replace/", amara.card_number
    for _ in range(2):
        teacher.post(path, {"card_number": first})
    amara.refresh_from_db()
    assert amara.card_number == first + 1
    assert (is_signed_in(finder), is_signed_in(classmate)) == (False, True)
    assert "That card does not work." in try_code(old).text
    assert is_signed_in(sign_in_by_card(amara))


def test_after_a_new_secret_key_the_teacher_makes_new_cards(client, school, ann, amara, settings):
    settings.SECRET_KEY = "another key"
    client.force_login(ann)
    page = client.post(f"/schools/{school.pk}/cards/", follow=True).text
    assert "Make new cards" in page
    assert codes.grouped(code_of(amara)) not in page
    client.post(f"/schools/{school.pk}/cards/renew/")
    assert is_signed_in(sign_in_by_card(amara))


@pytest.mark.parametrize(("hour", "last_hour"), [(8, 16), (19, 20)])
def test_a_sign_in_ends_with_the_browser_or_the_school_day(amara, time_machine, hour, last_hour):
    # London is an hour ahead of UTC in June, so 18:00 there is 17:00 here.
    time_machine.move_to(datetime(2027, 6, 7, hour, tzinfo=UTC))
    client = sign_in_by_card(amara)
    assert client.cookies["sessionid"]["max-age"] == ""
    for busy_hour, minute in product(range(hour, last_hour + 1), (19, 39, 59)):
        time_machine.move_to(datetime(2027, 6, 7, busy_hour, minute, tzinfo=UTC))
        assert is_signed_in(client)
    time_machine.move_to(datetime(2027, 6, 7, last_hour + 1, 1, tzinfo=UTC))
    assert not is_signed_in(client)


def test_every_page_names_the_pupil_and_is_never_stored(amara):
    page = sign_in_by_card(amara).get("/rules/")
    assert "Amara Okoye" in page.text
    assert "Switch player" in page.text
    assert "no-store" in page["Cache-Control"]


def test_switching_player_signs_out_and_asks_for_the_next_card(amara):
    client = sign_in_by_card(amara)
    assert client.post("/card/switch/").url == "/card/"
    assert not is_signed_in(client)


def test_the_teacher_signs_out_one_class(teacher, school, class_4b, amara):
    other = make_class(school, "5C", ["Zoë Berg"]).pupils.get()
    clients = [sign_in_by_card(amara), sign_in_by_card(other), teacher]
    teacher.post(f"{class_4b.get_absolute_url()}sign-out/")
    assert [is_signed_in(client) for client in clients] == [False, True, True]


def test_asking_for_news_and_adults_pages_ask_nothing_of_the_schools_tables(
    teacher, class_4b, amara, start_lesson
):
    game = start_lesson(class_4b).pairings.get().game
    page = OpenPage(sign_in_by_card(amara), game.get_absolute_url())
    with CaptureQueriesContext(connection) as queries:
        assert not page.has_news()
        assert teacher.get("/rules/").status_code == 200
        # The session's own query brings the roles with it.
        others = [query["sql"] for query in queries if "session_data" not in query["sql"]]
        assert [query for query in others if "schools_" in query] == []


def test_the_next_child_cannot_go_back_and_send_the_last_ones_card_again(amara):
    tablet = Client(enforce_csrf_checks=True)
    token = tablet.get("/card/").cookies["csrftoken"].value
    scanned = {"code": code_of(amara), "csrfmiddlewaretoken": token}
    assert tablet.post("/card/", scanned | {"confirm": ""}).url == "/"
    tablet.post("/card/switch/", {"csrfmiddlewaretoken": tablet.cookies["csrftoken"].value})
    assert tablet.post("/card/", scanned).status_code == 403


def test_no_title_leaves_a_name_in_a_shared_devices_history(amara, tom):
    match, tablet = new_match(amara.user, tom.user), sign_in_by_card(amara)
    for path in ("/", match.get_absolute_url(), match.entries.get().game.get_absolute_url()):
        page = tablet.get(path).text
        assert "Tom Hale" in page
        assert not re.search("<title>[^<]*(Amara|Tom)", page)
