"""At own pace, one sitting finishes a side's part of a match."""

import pytest

from accounts.erasure import erase
from core.errors import Stale
from disputes.rules import Decision
from disputes.services import refereeing
from games import personal_data
from games.models import Game
from leagues.results import result_of
from leagues.season import dates, entries
from tests import seasons
from tests.games_played import fresh, guess
from tests.matches_played import games_of
from tests.seasons import at, day
from tests.what_is_said import Reader, mail_to, work


@pytest.fixture
def apart(ann):
    def open_league(**rules):
        league = seasons.club(ann, size=2, game_count=3, **rules)
        league.divisions.update(own_pace=True)
        work(at(0, 8))
        return league.fixtures.get()

    return open_league


def crack_next(entry, now, misses=0):
    game = Game.objects.get(side__spokesperson=entry.player, side__owes="guess")
    secret = game.side_of(entry.player).opponent.secret
    for text in [*[each for each in seasons.WRONG_GUESSES if each != secret][:misses], secret]:
        guess(game, entry.player, text, now)
    return game


def test_a_side_plays_all_three_games_before_the_other_begins(apart):
    fixture = apart(replay_draws=True)
    reader = Reader(fixture.first.player)

    first = crack_next(fixture.first, at(0, 9))
    assert "Go to game 2" in reader.page(first)
    assert "Do not wait." in reader.page(first)
    crack_next(fixture.first, at(0, 9))
    crack_next(fixture.first, at(0, 9), misses=1)
    for misses in (1, 0, 2):
        crack_next(fixture.second, at(1, 9), misses)

    assert seasons.line_of(fixture) == ("Played", (2, 0))
    assert len(games_of(fixture.match)) == 3  # The draw in game 2 stands.


def test_the_slower_side_sees_one_game_at_a_time_and_has_one_clock(apart):
    fixture = apart(turn_days=2)
    first = crack_next(fixture.first, at(0, 9))
    second = crack_next(fixture.first, at(0, 9))
    slow = Reader(fixture.second.player)

    assert list(slow.home()) == [first.pk]
    assert second.pk not in slow.page(fixture.match)
    assert [game["id"] for game in personal_data.export(slow.user)["games"]] == [first.pk]
    assert fresh(second).side_of(slow.user).deadline is None
    with pytest.raises(Stale, match="Finish your earlier game"):
        guess(second, slow.user, "1234", at(0, 10))

    crack_next(fixture.second, at(1, 9))
    assert fresh(second).side_of(slow.user).deadline == at(3, 9)


def test_the_closing_date_decides_each_game_begun_and_more_time_replays_them(apart, ann):
    fixture = apart()
    crack_next(fixture.first, at(0, 9))
    crack_next(fixture.first, at(0, 9))
    guess(games_of(fixture.match)[0], fixture.second.player, "1023", at(1))
    work(at(4, 17))
    assert seasons.line_of(fixture) == ("Played", (2, 0))

    dates.extend(fixture=fixture, day=day(8), by=ann, reason="Snow", now=at(4, 18))
    for entry, misses in ((fixture.second, 0), (fixture.first, 1)):
        for _ in range(3):
            crack_next(entry, at(7), misses)

    assert seasons.line_of(fixture) == ("Played", (0, 3))


def test_a_time_out_forfeits_the_games_begun_and_a_ruling_gives_them_back(apart, ann):
    fixture = apart(turn_days=1)
    first = crack_next(fixture.first, at(0, 9))
    crack_next(fixture.first, at(0, 9))
    work(at(1, 8, 1))
    assert [game.outcome.ending for game in games_of(fixture.match)] == [
        "time",
        "forfeited",
        "forfeited",
    ]

    case = seasons.report(first, fixture.second.player, at(1, 9))
    refereeing.rule(case_id=case.pk, referee=ann, decision=Decision.AWARD_SECOND, now=at(1, 9))
    for entry, misses in ((fixture.second, 0), (fixture.first, 1)):
        for _ in range(2):
            crack_next(entry, at(1, 10), misses)

    assert seasons.line_of(fixture) == ("Played", (0, 3))


def test_a_school_added_in_mid_season_plays_at_its_own_pace(ann, ben, oak, elm):
    league = seasons.publish(seasons.school_draft(oak, ann), ann)
    division = league.divisions.get()
    seasons.bring_in(league, ann, elm, ben, size=4)
    newcomer = league.entries.get(division=None)
    assert "at its own pace" in Reader(ann).page(f"{newcomer.get_absolute_url()}admit/")

    entries.admit(entry=newcomer, division=division, by=ann, reason="Late", now=seasons.BEFORE)
    work(at(0, 8))

    paces = {
        newcomer in (each.first, each.second): each.match.own_pace
        for each in league.fixtures.open()
    }
    assert paces == {True: True, False: False}


def test_each_game_taken_back_is_mailed_once_to_a_side_that_is_queued(apart, ann, mailoutbox):
    fixture = apart()
    crack_next(fixture.first, at(0, 9))
    work(at(4, 17))
    mailoutbox.clear()

    dates.extend(fixture=fixture, day=day(8), by=ann, reason="Snow", now=at(4, 18))
    work(at(4, 19))

    mails = mail_to(mailoutbox, fixture.second.player)
    assert ["A result has changed" in mail for mail in mails] == [True, True, False]
    assert "Take your turn" in mails[-1]


@pytest.mark.parametrize(("leaver", "score"), [("first", (0, 3)), ("second", (3, 0))])
def test_deleting_an_account_gives_up_every_game_begun(apart, leaver, score):
    fixture = apart()
    crack_next(fixture.first, at(0, 9))
    crack_next(fixture.first, at(0, 9))

    erase(user=getattr(fixture, leaver).player, now=at(0, 10))

    fixture.match.refresh_from_db()
    assert result_of(fixture.match).points == score
    assert not Game.objects.live().exists()
