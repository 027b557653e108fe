"""A side has one deadline: its clock, or its fixture's closing date if that is sooner."""

from datetime import timedelta

import pytest

from core.errors import Refused
from games.services import moves
from leagues.season import dates
from leagues.teams import roster
from notifications.models import Mode, Preference
from ops import worker
from tests import seasons
from tests.factories import UserFactory
from tests.games_played import fresh, guess
from tests.matches_played import new_match, new_team
from tests.seasons import at, day
from tests.what_is_said import PLAY_BY, Reader, mail_to, work

FRIDAY = "Fri 8 Jan, 16:00 (UTC)"


@pytest.fixture
def waiting(begun):
    """The first side moves on Wednesday evening, and the fixture closes on Friday at 16:00."""

    def wait(**rules):
        fixture = begun(**rules)
        game = seasons.game_of(fixture)
        work(at(2, 18))
        guess(game, fixture.first.player, "1234", at(2, 19))
        work(at(2, 20))
        return fixture, game, fixture.second.player

    return wait


@pytest.mark.parametrize("turn_days", [3, None])
def test_mail_home_and_the_turn_page_give_the_closing_date(waiting, mailoutbox, turn_days):
    _, game, player = waiting(turn_days=turn_days)
    reader = Reader(player)

    texts = [mail_to(mailoutbox, player)[-1], reader.home()[game.pk], reader.page(game)]

    assert [PLAY_BY.search(text)[1] for text in texts] == [FRIDAY] * 3


@pytest.mark.parametrize("turn_days", [3, None])
def test_a_reminder_comes_before_the_closing_date(waiting, mailoutbox, turn_days):
    _, _, player = waiting(turn_days=turn_days)

    work(at(4, 5))

    last = mail_to(mailoutbox, player)[-1]
    assert ("Time is running short" in last, PLAY_BY.search(last)[1]) == (True, FRIDAY)


def test_a_later_closing_date_is_told_and_then_the_clock_is_the_deadline(waiting, ann, mailoutbox):
    fixture, _, player = waiting(turn_days=3)

    dates.extend(fixture=fixture, day=day(11), by=ann, reason="Snow", now=at(3, 9))
    work(at(3, 10))

    last = mail_to(mailoutbox, player)[-1]
    assert "Your deadline has changed" in last
    assert PLAY_BY.search(last)[1] == "Mon 11 Jan, 19:00 (UTC)"


def test_a_sooner_closing_date_does_not_wait_for_a_digest(waiting, ann, mailoutbox):
    fixture, _, player = waiting()
    Preference.objects.create(user=player, mode=Mode.DIGEST, digest_hour=23)

    dates.extend(fixture=fixture, day=day(3), by=ann, reason="Trip", now=at(3, 9))
    work(at(3, 9))

    assert any("Play by Thu 7 Jan, 16:00" in mail for mail in mail_to(mailoutbox, player))


def test_no_extra_day_is_offered_past_the_closing_date(waiting):
    fixture, game, _ = waiting(turn_days=3)
    giver = fixture.first.player

    assert "Give an extra day" not in Reader(giver).page(game)
    with pytest.raises(Refused, match="closing date comes first"):
        moves.give_extra_day(
            game_id=game.pk, player=giver, deadline=int(at(4, 16).timestamp()), now=at(3)
        )


def test_the_next_game_of_a_match_has_the_closing_date_too(waiting):
    fixture, game, player = waiting(game_count=2)

    moves.resign(game_id=game.pk, player=player, now=at(3))

    assert [side.deadline for side in seasons.game_of(fixture).sides] == [at(4, 16)] * 2


def test_a_pause_that_overlaps_an_outage_moves_the_closing_date_once(waiting, ann):
    fixture, game, _ = waiting()
    dates.pause(league=fixture.league, by=ann, reason="Snow", now=at(2, 20))
    dates.resume(league=fixture.league, by=ann, now=at(4, 12))
    after_the_pause = fresh(game).sides[1].deadline

    worker.run_once(at(4, 12) + timedelta(minutes=1))

    assert fresh(game).sides[1].deadline == after_the_pause == at(8, 16)


@pytest.mark.parametrize("is_read_first", [True, False])
def test_moving_the_next_games_deadline_tells_the_last_result_once(
    waiting, ann, mailoutbox, is_read_first
):
    fixture, game, player = waiting(game_count=2)
    moves.resign(game_id=game.pk, player=player, now=at(3, 9))
    if is_read_first:
        work(at(3, 10))

    dates.extend(fixture=fixture, day=day(8), by=ann, reason="Snow", now=at(3, 10))
    work(at(3, 11))

    mails = mail_to(mailoutbox, player)
    assert sum("You resigned." in mail for mail in mails) == 1
    assert PLAY_BY.search(mails[-1])[1] == "Tue 12 Jan, 16:00 (UTC)"


def test_a_substitute_is_told_of_the_turn_that_they_come_into(ann, ben, olga, mailoutbox):
    owls = new_team("Owls", ann, UserFactory())
    new_match(owls, new_team("Foxes", ben, UserFactory()))

    roster.substitute(team=owls, leaving=ann, joining=olga, now=at(1))
    work(at(1))

    (mail,) = mail_to(mailoutbox, olga)
    assert PLAY_BY.search(mail)[1] == "Thu 7 Jan, 12:00 (UTC)"
