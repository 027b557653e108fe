from disputes import mail
from disputes.services.notices import WAITING
from leagues.season import dates, digest
from notifications.models import OutgoingMail
from tests import seasons
from tests.seasons import at, game_of, tick
from tests.smtp import deliver, text_of


def report_in(fixture, now):
    return seasons.report(game_of(fixture), fixture.first.players[0], now)


def test_a_teacher_hears_of_a_case_in_the_next_digest_and_no_other_mail(smtp, ann, derby):
    deliver(at(0, 8))
    report_in(derby.fixtures.open().first(), at(0, 10))
    deliver(at(0, 12))
    assert smtp.to(ann.email) == []

    tick(at(1, 8))
    deliver(at(1, 8))

    (message,) = smtp.to(ann.email)
    assert "Spring Cup: waiting for your ruling" in text_of(message)


def test_a_paused_league_has_no_digest_so_its_case_is_mailed(ann, derby):
    case = report_in(derby.fixtures.open().first(), at(0, 10))
    dates.pause(league=derby, by=ann, reason="Exams", now=at(0, 10, 30))

    letter = mail.compose_waiting(OutgoingMail.objects.get(kind=WAITING), at(0, 11))

    assert digest.items_for(ann, at(1, 8)) == []
    assert letter.subject.startswith(f"Case {case.pk} needs a ruling")


def test_a_case_raised_on_a_closed_day_calls_nobody_until_the_next_playing_day(ann, opened):
    report_in(opened(), at(5))

    waiting = OutgoingMail.objects.get(kind=WAITING)

    assert waiting.due_at == at(7, 0)
    assert mail.compose_waiting(waiting, at(7, 0))
    assert mail.referees_digest_items(ann, at(6)) == []
    assert [each.detail for each in mail.referees_digest_items(ann, at(7))] == [
        "1 case is waiting."
    ]
