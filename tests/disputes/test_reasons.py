import pytest
from django.utils import timezone

from accounts import hooks
from core.errors import Refused
from disputes import reasons
from disputes.models import Case, Kind, Ruling
from disputes.rules import Decision, spells_out
from games.models import Venue
from games.rules import CodeSpace, Variant
from tests.disputes.helpers import (
    ben_is_wronged,
    by_hand,
    organisation_of,
    pupils,
    question,
    report,
    resign,
    rule,
    turns,
)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("It is 4271.", "4271"),
        ("4 2 7 1", "4271"),
        ("4-2-7-1", "4271"),
        ("4, then 2, then 7 and 1", "4271"),
        ("４２７１", "4271"),
        ("٤٢٧١", "4271"),
        ("④②⑦①", "4271"),
        ("42\u200b71", "4271"),
        ("Four two SEVEN one", "4271"),
        ("forty-two seventy-one", "4271"),
        ("four thousand, two hundred and seventy-one", "4271"),
        ("nine thousand and fifty-three", "9053"),
        ("ninety fifty-three", "9053"),
        ("nine oh five three", "9053"),
        ("twelve thousand three hundred and forty-five", "12345"),
        ("It is FISH!", "fish"),
        ("f-i-s-h", "fish"),
        ("fi sh", "fish"),
        ("físh", "fish"),
        ("ｆｉｓｈ", "fish"),
        ("Think of goldfishes", "fish"),
    ],
)
def test_a_secret_is_found_in_any_spelling(text, secret):
    assert spells_out(text, secret)


@pytest.mark.parametrize(
    ("text", "secret"),
    [("1234 is 1 bull, 2 cows", "4271"), ("If I should", "fish"), ("", "4271"), ("Anything", "")],
)
def test_other_words_are_let_through(text, secret):
    assert not spells_out(text, secret)


def test_no_reason_that_a_live_game_gets_from_the_site_could_hold_a_secret():
    cases = [
        Case(kind=kind, has_miscount=wrong, opened_at=timezone.now())
        for kind in Kind
        for wrong in (True, False)
    ]
    texts = {reasons.usual_reason(case, decision) for case in cases for decision in Decision}
    text = " ".join({*texts, reasons.owned_up()})
    assert not any(spells_out(text, digit) for digit in "0123456789")
    letters = "".join(filter(str.isalpha, text.lower()))
    candidates = [word for word in CodeSpace(Variant.WORDS).codes() if word in letters]
    assert [word for word in candidates if any(spells_out(each, word) for each in texts)] == []


@pytest.mark.parametrize(
    ("reason", "message"),
    [
        ("Against 4 2 7 1 that is two cows", "spells out a secret"),
        ("And yours is 9053", "spells out a secret"),
        (" \0 ", "Give a reason"),
        ("x" * 501, "That has 501 characters. Shorten it to 500."),
    ],
)
def test_a_bad_reason_is_refused(miscounted, ben, judy, reason, message):
    with pytest.raises(Refused, match=message):
        rule(question(miscounted, ben), judy, Decision.STANDARD, reason)


def test_a_secret_may_be_named_once_the_result_is_final(game, ben, judy):
    case = report(resign(game, ben), ben)
    rule(case, judy, Decision.DISMISS, "4271 was a fair secret.")
    assert case.rulings.get().reason == "4271 was a fair secret."


def test_a_pupils_real_name_is_kept_off_the_record(olga, monkeypatch):
    otter, heron = pupils("otter", "heron")
    monkeypatch.setattr(hooks, "real_names", [lambda viewer, people: {otter.pk: "Zoë An"}])
    game = ben_is_wronged(by_hand(otter, heron, venue=Venue(organisation=organisation_of(olga))))
    case = question(game, heron)
    for reason in ("zoë's count was out.", "Zoes count", "ZOE miscounted", "zoescount"):
        with pytest.raises(Refused, match="leave out “Zoë”"):
            rule(case, olga, Decision.STANDARD, reason)
    assert rule(case, olga, Decision.STANDARD, "It was an easy slip.").is_running


def test_the_usual_dismissal_does_not_say_whether_a_miscount_is_left(ann, ben, judy):
    for clue in ((1, 1), (1, 2)):
        game = turns(by_hand(ann, ben), "1234", ("1234", clue))
        rule(question(game, ann), judy, Decision.DISMISS)
    assert [ruling.reason for ruling in Ruling.objects.all()] == ["The count stands as it was."] * 2
