from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from accounts import hooks
from disputes.models import Ruling, Viewing
from disputes.rules import Decision
from games.models import Venue
from tests.disputes.helpers import (
    ben_is_wronged,
    by_hand,
    make_adjudicator,
    open_dispute,
    organisation_of,
    page,
    pupils,
    question,
    resign,
    result,
    rule,
    team_game,
    turns,
)
from tests.factories import UserFactory
from tests.games_played import MONDAY


@pytest.fixture(autouse=True)
def _on_monday(time_machine):
    time_machine.move_to(MONDAY)


@pytest.fixture
def case(miscounted, ben):
    return question(miscounted, ben)


def evidence(client, referee, case):
    client.force_login(referee)
    return client.post(case.get_absolute_url(), follow=True)


def words(response):
    return " ".join(strip_tags(response.text).split())


def test_no_evidence_is_shown_without_a_line_in_the_log(client, case, judy, time_machine):
    assert "4271" not in page(client, judy, case.get_absolute_url())
    assert not Viewing.objects.exists()
    response = evidence(client, judy, case)
    assert "4271" in response.text
    assert "9053" in response.text
    assert "no-store" in response["Cache-Control"]
    assert Viewing.objects.get().referee == judy
    time_machine.shift(timedelta(hours=2))
    assert "4271" not in page(client, judy, case.get_absolute_url())


def test_the_page_does_the_arithmetic(client, game, ben, judy):
    turns(game, "1357", "5678", "2468", ("1234", (1, 1)), "1234", "1357")
    response = evidence(client, judy, question(game, ben, 2))
    text = words(response)
    assert "1 5678 1 bull, 0 cows 1 bull, 0 cows Last correct count" in text
    assert "2 1234 1 bull, 1 cow 1 bull, 2 cows First miscount Questioned" in text
    assert "Turn 2, 1234: 2 is a bull. 1 is a cow. 4 is a cow." in text
    assert "ben gets the true clue for turn 2. That strikes out 1 later turn" in text
    assert response.context["selected"] == Decision.STANDARD


def test_without_a_miscount_dismissal_is_preselected(client, game, ann, judy):
    response = evidence(client, judy, question(turns(game, "1234"), ann))
    assert response.context["selected"] == Decision.DISMISS
    assert "Replay from the last correct count" not in response.text


def test_the_preview_names_the_held_result(client, miscounted, ben, judy):
    response = evidence(client, judy, open_dispute(resign(miscounted, ben)))
    assert "The held result becomes final: ann wins." in response.text


def test_earlier_cases_are_counted(client, case, ann, ben, judy):
    rule(case, judy, Decision.STANDARD)
    game = turns(by_hand(ann, ben), "1234", "1234", "5678", "5678")
    rule(question(game, ben), judy, Decision.DISMISS)
    text = words(evidence(client, judy, question(game, ben, 2)))
    assert "by ben: 1 upheld, 1 dismissed. Their own counts corrected: 0." in text
    assert "by ann: 0 upheld, 0 dismissed. Their own counts corrected: 1." in text


def test_a_refused_reason_is_kept_for_rewording(client, case, judy):
    client.force_login(judy)
    response = client.post(case.get_absolute_url(), {"decision": "void", "reason": "It is 42 71"})
    assert "spells out a secret" in response.text
    assert "It is 42 71</textarea>" in response.text
    assert response.context["selected"] == "void"
    assert not Ruling.objects.exists()


def test_an_unknown_ruling_is_refused(client, case, judy):
    client.force_login(judy)
    response = client.post(case.get_absolute_url(), {"decision": "hang", "reason": "Why not"})
    assert "That is not a ruling." in response.text


def test_the_slower_of_two_referees_is_told(client, case, judy, root):
    rule(case, root, Decision.DISMISS)
    client.force_login(judy)
    response = client.post(case.get_absolute_url(), {"decision": "void", "reason": "No good"})
    assert "settled already, so your ruling was not made" in response.text
    assert "root made this ruling." in response.text


def test_only_a_superuser_is_offered_the_overturn(client, case, judy, root):
    game = rule(case, judy, Decision.AWARD_FIRST)
    assert "Overturn" not in evidence(client, judy, case).text
    assert "from “ann wins” to “no result”" in evidence(client, root, case).text
    post = {"decision": "void", "reason": "On appeal.", "overturns": game.result_id}
    client.post(case.get_absolute_url(), post)
    assert result(game) == ("no_result", "void")


@pytest.mark.parametrize("method", ["get", "post"])
def test_players_and_outsiders_are_kept_out(client, root, ben, olga, method):
    case = question(ben_is_wronged(by_hand(root, ben)), ben)
    for user, status in [(root, 403), (ben, 403), (olga, 404)]:
        client.force_login(user)
        assert getattr(client, method)(case.get_absolute_url()).status_code == status
    assert not Viewing.objects.exists()


def test_a_teacher_needs_no_staff_status_and_finds_the_secrets_masked(client, ann, ben, olga):
    game = ben_is_wronged(by_hand(ann, ben, venue=Venue(organisation=organisation_of(olga))))
    case = question(turns(game, "9053"), ben)
    assert case.get_absolute_url() in page(client, olga, "/cases/")
    html = evidence(client, olga, case).text
    assert "<details open>" not in html
    assert html.count("9053") == 1
    assert "Cracked it" in html
    client.post("/cases/proven/")
    assert open_dispute(game) is None


def test_only_team_names_are_shown_for_a_school_game(client, olga, root, monkeypatch):
    otter, heron = pupils("otter", "heron")
    monkeypatch.setattr(hooks, "real_names", [lambda viewer, people: {otter.pk: "Zoë"}])
    game = ben_is_wronged(
        team_game([otter], [heron], Venue(organisation=organisation_of(olga), presets_only=True))
    )
    case = question(game, heron, preset="please_check")
    rule(case, olga, Decision.STANDARD)
    html = evidence(client, root, case).text + page(client, root, "/cases/?show=closed")
    assert "Foxes questioned the clue for turn 1." in html
    assert [name for name in ("Zoë", "otter", "heron") if name in html] == []
    assert "olga" not in page(client, heron, game.get_absolute_url())


def test_the_queue_is_for_referees(client, ann):
    client.force_login(ann)
    assert client.get("/cases/").status_code == 403
    assert client.post("/cases/proven/").status_code == 403


def test_a_case_leads_back_to_the_queue(client, case, judy):
    assert 'href="/cases/">All cases' in evidence(client, judy, case).text


def test_referees_find_their_queue_on_the_home_page(client, case, ann, olga, root):
    organisation_of(olga)
    link = 'href="/cases/"'
    assert link not in page(client, ann, "/")
    assert link not in page(client, olga, "/")  # None of the cases is hers.
    for referee in (root, make_adjudicator(UserFactory())):
        assert "Cases to rule on 1" in strip_tags(page(client, referee, "/"))


def test_a_double_click_on_confirm_is_one_ruling_and_no_error(client, case, judy):
    client.force_login(judy)
    for _ in range(2):
        post = {"decision": "void", "reason": "No good"}
        response = client.post(case.get_absolute_url(), post, follow=True)
    assert "Your ruling is made" in response.text
    assert Ruling.objects.count() == 1


def test_the_preview_says_what_an_award_does_to_the_replay(client, case, judy, root):
    game = rule(case, judy, Decision.REPLAY)
    choices = evidence(client, root, case).context["choices"]
    assert {choice.decision: choice.preview.effects[-1] for choice in choices} == {
        Decision.AWARD_FIRST: "Its replay changes from “to play” to “no result”.",
        Decision.AWARD_SECOND: "Its replay changes from “to play” to “no result”.",
        Decision.AWARD_DRAW: "This game has been replayed, and the replay is not affected.",
        Decision.VOID: "This game has been replayed, and the replay is not affected.",
    }
    post = {"decision": "award_first", "reason": "On appeal.", "overturns": game.result_id}
    client.post(case.get_absolute_url(), post)
    assert result(game.follower) == ("no_result", "void")
