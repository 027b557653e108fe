import re
from datetime import timedelta

import pytest

from core.errors import Refused, Stale
from disputes.rules import Decision
from disputes.services import opening
from disputes.services.texts import Words
from games.errors import NotPlaying
from games.models import Venue
from games.rules import Seat, resignation
from games.services import endings
from tests.disputes.helpers import (
    by_hand,
    open_dispute,
    page,
    pupils,
    question,
    result,
    rule,
    team_game,
    turns,
)
from tests.factories import UserFactory
from tests.games_played import MONDAY, fresh, guess, new_game, play
from tests.smtp import deliver, text_of


def test_a_question_stops_the_game_and_its_clock(miscounted, ann, ben):
    question(miscounted, ben)
    assert [side.deadline for side in fresh(miscounted).sides] == [None, None]
    with pytest.raises(Stale, match="paused"):
        guess(miscounted, ann, "1357")


def test_the_time_that_a_dispute_took_is_given_back(miscounted, ben, judy):
    case = question(miscounted, ben, now=MONDAY + timedelta(days=1))
    game = rule(case, judy, Decision.DISMISS, now=MONDAY + timedelta(days=3))
    assert game.sides[0].deadline == MONDAY + timedelta(days=5)


def test_only_one_dispute_is_open_at_a_time(miscounted, ann, ben):
    question(miscounted, ben)
    with pytest.raises(Stale, match="being checked already"):
        question(miscounted, ann)


def test_a_dismissed_clue_cannot_be_questioned_again(miscounted, ben, judy):
    rule(question(miscounted, ben), judy, Decision.DISMISS)
    with pytest.raises(Stale, match="settled"):
        question(miscounted, ben)


def test_two_dismissals_end_the_questions_of_that_side_only(game, ann, ben, judy):
    turns(game, "1234", "1234", "5678", "5678", "1357", "1357")
    for number in (1, 2):
        rule(question(game, ben, number), judy, Decision.DISMISS)
    with pytest.raises(Refused, match="Two of your questions were dismissed"):
        question(game, ben, 3)
    assert question(game, ann, 3).seat == 0


def test_a_clue_that_the_site_counted_cannot_be_questioned(ann, ben):
    game = play(new_game(ann, ben), "1234")
    with pytest.raises(Stale):
        question(game, ann)


def test_a_finished_game_cannot_be_questioned(miscounted, ben):
    turns(miscounted, "1357", "4271")
    with pytest.raises(Stale, match="has ended"):
        question(miscounted, ben)


def test_an_outsider_cannot_question(miscounted, olga):
    with pytest.raises(NotPlaying):
        question(miscounted, olga)


def test_only_the_spokesperson_questions(ann, ben, olga):
    game = turns(team_game([ann, olga], [ben]), "1234")
    with pytest.raises(Refused, match="spokesperson"):
        question(game, olga)


def test_a_note_is_never_checked_against_the_secret(miscounted, ben):
    case = question(miscounted, ben, text="Is it 4271?")
    assert str(case.statements.get()) == "Is it 4271?"


def test_a_long_note_is_refused_and_kept_in_the_form(client, miscounted, ben, time_machine):
    time_machine.move_to(MONDAY)
    client.force_login(ben)
    post = {"form": "question", "clue": "1", "note": "x" * 301}
    html = client.post(miscounted.get_absolute_url(), post).text
    assert "That has 301 characters. Shorten it to 300." in html
    assert "x" * 301 in html
    assert open_dispute(miscounted) is None


def test_children_choose_a_sentence_and_type_nothing(client, db):
    first, second = pupils("otter", "heron")
    game = turns(by_hand(first, second, venue=Venue(presets_only=True)), "1234")
    assert 'name="note"' not in page(client, first, game.get_absolute_url())
    with pytest.raises(Refused, match="type nothing"):
        question(game, first, text="hello")
    with pytest.raises(Refused, match="Choose one of the sentences"):
        question(game, first, preset="hello")
    case = question(game, first, preset="does_not_fit")
    assert str(case.statements.get()) == "It does not fit my other clues."


def test_the_other_side_answers_once_and_both_read_it(client, miscounted, ann, ben):
    case = question(miscounted, ben, text="It fits nothing")
    answer = {"game_id": miscounted.pk, "case_id": case.pk, "now": MONDAY}
    with pytest.raises(Refused, match="empty"):
        opening.answer(player=ann, words=Words(text=" "), **answer)
    opening.answer(player=ann, words=Words(text="I <b>checked</b>"), **answer)
    for player in (ann, ben):
        with pytest.raises(Stale, match="had your say"):
            opening.answer(player=player, words=Words(text="More"), **answer)
        html = page(client, player, miscounted.get_absolute_url())
        assert "It fits nothing" in html
        assert "I &lt;b&gt;checked&lt;/b&gt;" in html


def test_a_dispute_closes_when_the_game_is_ended_from_elsewhere(miscounted, ben, judy):
    case = question(miscounted, ben)
    endings.declare(fresh(miscounted), resignation(Seat.FIRST), MONDAY)
    case.refresh_from_db()
    assert (case.closed_at, case.decision) == (MONDAY, "")
    with pytest.raises(Stale, match="settled already"):
        rule(case, judy, Decision.STANDARD)
    assert result(miscounted) == ("second_wins", "resigned")


def test_pages_and_mail_are_the_same_whether_or_not_the_clue_was_wrong(client, smtp, judy):
    """Ben is told 1 bull, 1 cow for 1235: wrongly against 4278, rightly against 4271."""

    def seen_by_ben(anns_secret, tag):
        ann, ben = (UserFactory(username=f"{name}-{tag}") for name in ("ann", "ben"))
        game = by_hand(ann, ben, secrets=(anns_secret, "9053"))
        turns(game, "1234", ("1235", (1, 1)))
        case = question(game, ben)
        deliver(MONDAY)
        texts = [page(client, ben, f"/game/{game.pk}/{tail}") for tail in ("", "cases/")]
        texts += [text_of(mail).split("http")[0] for mail in smtp.to(ann.email)]
        varying = rf'{game.pk}|-{tag}\b|case-{case.pk}|value="\w{{64}}"|"X-CSRFToken": "\w+"'
        varying += r'|data-(?:sign-in|ticket|stamp)="[^"]*"'
        return case.has_miscount, [re.sub(varying, "", text) for text in texts]

    was_wrong, if_wrong = seen_by_ben("4278", "xx")
    was_also_wrong, if_right = seen_by_ben("4271", "yy")
    assert (was_wrong, was_also_wrong) == (True, False)
    assert len(if_wrong) == 3
    assert if_wrong == if_right
