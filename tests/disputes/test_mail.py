from datetime import timedelta

from disputes import mail
from disputes.rules import Decision
from games.models import Venue
from notifications.models import OutgoingMail
from tests.disputes.helpers import (
    ben_is_wronged,
    by_hand,
    organisation_of,
    own_up,
    pupils,
    question,
    report,
    rule,
    turns,
)
from tests.games_played import MONDAY
from tests.smtp import deliver, html_of, text_of


def read(smtp, user):
    return "".join(text_of(message) for message in smtp.to(user.email))


def test_the_other_side_and_the_adjudicators_hear_of_a_case(smtp, miscounted, ann, ben, judy, root):
    case = question(miscounted, ben, text="Is it 4271?")
    deliver(MONDAY)
    assert "ben questioned the clue for turn 1." in read(smtp, ann)
    assert case.get_absolute_url() in read(smtp, judy)
    assert smtp.to(judy.email)[0]["Subject"] == f"Case {case.pk} needs a ruling: ann v ben"
    assert (read(smtp, ben), read(smtp, root)) == ("", "")
    assert not any("4271" in text_of(each) + html_of(each) for each in smtp.messages)


def test_both_sides_hear_of_a_final_check_with_no_secret(smtp, miscounted, ann, ben, judy):
    turns(miscounted, "9053", "1357")
    deliver(MONDAY)
    for player in (ann, ben):
        assert "the final check found a wrong count" in read(smtp, player)
    assert not any("9053" in text_of(each) + html_of(each) for each in smtp.messages)


def test_both_sides_get_the_ruling_and_its_reason(smtp, miscounted, ann, ben, judy):
    rule(question(miscounted, ben), judy, Decision.STANDARD, "It's 2 cows & 1 bull.")
    deliver(MONDAY)
    for player in (ann, ben):
        assert "Ruling: Replay from the last correct count" in read(smtp, player)
        assert "The reason: It's 2 cows & 1 bull." in read(smtp, player)
    assert "Play by Thu 7 Jan, 12:00" in read(smtp, ben)


def test_mail_about_a_case_that_is_settled_already_is_dropped(smtp, miscounted, ann, ben, judy):
    question(miscounted, ben)
    own_up(miscounted, ann)
    deliver(MONDAY)
    assert read(smtp, judy) == ""
    assert len(smtp.to(ann.email)) == 1


def test_a_teacher_is_mailed_only_once_the_lesson_is_over(olga):
    otter, heron = pupils("otter", "heron")
    venue = Venue(organisation=organisation_of(olga), presets_only=True)
    question(ben_is_wronged(by_hand(otter, heron, venue=venue)), heron)
    assert OutgoingMail.objects.get().due_at == MONDAY + timedelta(hours=1)


def test_digests_carry_open_cases(game, ann, ben, judy):
    report(game, ben)
    (for_ann,) = mail.players_digest_items(ann, MONDAY)
    (for_judy,) = mail.referees_digest_items(judy, MONDAY)
    assert (for_ann.title, for_ann.path) == ("ben reported a problem.", f"/game/{game.pk}/cases/")
    assert (for_judy.detail, for_judy.path) == ("1 case is waiting.", "/cases/")
    assert mail.players_digest_items(ben, MONDAY) == mail.referees_digest_items(ann, MONDAY) == []


def test_the_mail_about_a_replay_leads_to_the_new_game(smtp, miscounted, ben, judy):
    replay = rule(question(miscounted, ben), judy, Decision.REPLAY).follower
    deliver(MONDAY)
    assert "A new game takes its place:" in read(smtp, ben)
    assert replay.get_absolute_url() in read(smtp, ben)
