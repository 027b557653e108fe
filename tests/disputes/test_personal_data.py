import json

from accounts.erasure import erase
from disputes import personal_data
from disputes.rules import Decision
from disputes.services import opening
from disputes.services.texts import Words
from tests.disputes.helpers import open_dispute, page, question, result, rule
from tests.games_played import MONDAY


def test_the_export_has_my_cases_and_no_evidence(miscounted, ben, judy):
    question(miscounted, ben, text="It fits nothing")
    exported = personal_data.export(ben)
    assert exported["cases"][0]["said"] == [{"side": "ben", "words": "It fits nothing"}]
    assert "miscount" not in json.dumps(exported)
    rule(open_dispute(miscounted), judy, Decision.STANDARD, "Two cows.")
    assert "Two cows." in json.dumps(personal_data.export(ben))
    assert personal_data.export(judy)["rulings_made"][0]["reason"] == "Two cows."


def test_erasure_takes_the_identity_and_leaves_the_ruling(client, miscounted, ann, ben, judy):
    case = question(miscounted, ben, text="I am Ben Hill of York")
    words = Words(text="Ben is bending the rules")
    opening.answer(game_id=miscounted.pk, player=ann, case_id=case.pk, words=words, now=MONDAY)
    rule(case, judy, Decision.STANDARD, "BEN is right, says judy.")
    erase(user=ben, now=MONDAY)
    erase(user=judy, now=MONDAY)
    html = page(client, ann, f"/game/{miscounted.pk}/cases/")
    assert "Former player is bending the rules" in html
    assert "Former player is right, says Former player." in html
    assert [word for word in ("York", "judy") if word in html] == []


def test_erasing_a_player_closes_their_open_dispute(miscounted, ann, ben):
    question(miscounted, ben)
    erase(user=ann, now=MONDAY)
    assert open_dispute(miscounted) is None
    assert result(miscounted) == ("second_wins", "resigned")
