"""Lots fall in order of name, and unless a test says otherwise the lower lot wins."""

from itertools import chain

import pytest

from accounts.erasure import erase
from core.errors import Refused, Stale
from disputes.rules import Decision
from disputes.services import refereeing
from games.services import moves
from leagues.models import Act, Fixture
from leagues.season import calendars, closing, dates, decisions, end_of_season, entries, knockouts
from leagues.season.opening import open_matchday
from leagues.setup import entering
from leagues.tables.podium import podium_of
from leagues.tables.results import Results
from tests import seasons
from tests.factories import UserFactory
from tests.seasons import BEFORE, at, day, fixtures_on, settle, tick


def pairs_on(league, number):
    return {frozenset((str(f.first), str(f.second))) for f in fixtures_on(league, number)}


def resign(fixture, entry, now):
    game = seasons.game_of(fixture)
    moves.lock_secret(game_id=game.pk, player=entry.player, text=None, now=now)
    moves.resign(game_id=game.pk, player=entry.player, now=now)
    return game


def because(ann, now):
    return {"by": ann, "reason": "So", "now": now}


@pytest.fixture
def played(ann):
    """Four players whose first matchday has been played, and lost by each second mover."""
    league = seasons.swiss(ann, size=4, matchdays=2)
    tick(at(0, 8))
    games = [resign(fixture, fixture.second, at(0)) for fixture in fixtures_on(league, 1)]
    tick(at(0, 13))
    return league, games


def overturn(game, ann, now):
    case = seasons.report(game, game.sides[1].spokesperson, now)
    refereeing.rule(case_id=case.pk, referee=ann, decision=Decision.AWARD_SECOND, now=now)
    tick(now)


def winners_meet(league):
    (a, b), (c, d) = (
        (str(f.first), str(f.second))[:: -1 if f.match.winner else 1]
        for f in fixtures_on(league, 1)
    )
    return {frozenset((a, c)), frozenset((b, d))}


def test_a_matchday_is_drawn_when_the_one_before_is_settled_and_opens_on_its_day(played):
    league, _games = played

    assert pairs_on(league, 2) == winners_meet(league)
    assert {each.opens_at for each in fixtures_on(league, 2)} == {at(7, 8)}
    assert not league.draw_checks.exists()


def test_a_matchday_that_is_not_drawn_cannot_be_opened(ann):
    league = seasons.swiss(ann)

    with pytest.raises(Refused, match="not drawn yet"):
        open_matchday(matchday=league.matchdays.get(number=2), by=ann, now=at(0))


def test_a_late_ruling_redraws_a_matchday_that_has_not_begun(played, ann):
    league, games = played
    before = pairs_on(league, 2)

    overturn(games[0], ann, at(1))

    assert before != pairs_on(league, 2) == winners_meet(league)
    assert league.log.first().act == Act.DRAW_CHANGED


def test_after_it_has_begun_the_draw_stands_until_an_organiser_redraws_it(played, ann, client):
    league, games = played
    before = pairs_on(league, 2)
    tick(at(7, 8))

    overturn(games[0], ann, at(7))

    second = league.matchdays.get(number=2)
    assert (pairs_on(league, 2), second.draw_stands) == (before, True)
    assert seasons.table_of(league)[str(fixtures_on(league, 1)[0].second)] == (1, 2)

    knockouts.redraw(matchday=second, **because(ann, at(8)))
    tick(at(8))

    assert pairs_on(league, 2) == winners_meet(league)
    assert [each.state for each in fixtures_on(league, 2)] == ["open", "open"]
    old = league.fixtures.filter(is_redrawn=True)
    assert [seasons.line_of(each) for each in old] == [("Redrawn", None)] * 2
    with pytest.raises(Stale, match="redrawn"):
        decisions.undo(fixture=old[0], **because(ann, at(8)))
    with pytest.raises(Stale, match="nothing to redraw"):
        knockouts.redraw(matchday=second, **because(ann, at(8)))


def test_a_correction_redraws_around_a_fixture_that_has_begun_and_would_not_change(ann):
    league = seasons.swiss(ann, size=8)
    settle(league, ann, 1)
    corrected = fixtures_on(league, 1)[0]
    teams = {corrected.first, corrected.second}
    kept = next(each for each in fixtures_on(league, 2) if not teams & {each.first, each.second})
    seasons.win_on_paper(kept, kept.first, ann, BEFORE)
    before = pairs_on(league, 2)

    seasons.win_on_paper(corrected, max(teams, key=str), ann, BEFORE)

    assert kept in fixtures_on(league, 2)
    assert len(before & pairs_on(league, 2)) == 2
    assert not league.matchdays.filter(draw_stands=True).exists()


def test_an_old_matchday_cannot_be_redrawn_once_a_later_one_has_begun(ann):
    league = seasons.swiss(ann, size=8)
    settle(league, ann, 1, 2, 3)
    fixture = fixtures_on(league, 1)[0]
    seasons.win_on_paper(fixture, fixture.second, ann, BEFORE)

    with pytest.raises(Refused, match="too late"):
        knockouts.redraw(matchday=league.matchdays.get(number=2), **because(ann, BEFORE))


def test_taking_a_result_back_takes_the_next_draw_back_and_keeps_its_log(ann):
    league = seasons.swiss(ann)
    settle(league, ann, 1)
    dates.postpone(fixture=fixtures_on(league, 2)[0], day=day(8), **because(ann, BEFORE))
    gone = fixtures_on(league, 2)[0]

    decisions.undo(fixture=fixtures_on(league, 1)[0], **because(ann, BEFORE))

    assert fixtures_on(league, 2) == []
    assert league.log.get(act=Act.POSTPONE).matchday.number == 2
    with pytest.raises(Stale, match="no longer in it"):
        decisions.decide(fixture=gone, award="void", **because(ann, BEFORE))


def test_a_bye_scores_as_a_win_once_its_matchday_begins_and_nobody_has_two(ann):
    league = seasons.swiss(ann, size=5, matchdays=2)
    assert seasons.table_of(league)["p04"] == (0, 0)

    tick(at(0, 8))
    assert seasons.table_of(league)["p04"] == (1, 2)
    settle(league, ann, 1, now=at(0))

    assert [str(each.bye) for each in league.matchdays.all()] == ["p04", "p03"]


def test_idle_fixtures_are_closed_by_their_date_and_the_league_runs_to_its_end(ann):
    league = seasons.swiss(ann, size=4, matchdays=2)

    for moment in (at(0, 8), at(4, 17), at(7, 8), at(11, 17)):
        tick(moment)

    assert [each.forfeit for each in league.fixtures.all()] == ["double_forfeit"] * 4
    assert not podium_of(Results(league))


def test_with_no_closing_dates_an_organiser_ends_the_matchday(ann):
    draft = seasons.club_draft(ann, 4)
    league = seasons.publish(
        draft, ann, seasons.Format(seasons.Kind.SWISS, 2), has_closing_dates=False
    )
    tick(at(0, 8))
    first = league.matchdays.first()

    closing.end_matchday(matchday=first, by=ann, now=at(15))

    assert len(fixtures_on(league, 2)) == 2
    assert league.matchdays.values_list("first_day", "last_day").last() == (day(15), day(18))
    with pytest.raises(Stale, match="has a result already"):
        closing.end_matchday(matchday=first, by=ann, now=at(15))


def test_a_postponed_fixture_pushes_the_later_matchdays_back(ann):
    league = seasons.swiss(ann, size=6)
    late = fixtures_on(league, 1)[0]
    dates.postpone(fixture=late, day=day(7), **because(ann, BEFORE))

    for moment in (at(0, 8), at(4, 17), at(7, 8), at(11, 17)):
        assert fixtures_on(league, 2) == []
        tick(moment)

    assert [each.first_day for each in league.matchdays.all()] == [day(0), day(14), day(21)]
    assert {each.opens_at for each in fixtures_on(league, 2)} == {at(14, 8)}


def test_a_holiday_moves_matchdays_that_are_not_drawn_yet(ann):
    league = seasons.swiss(ann)

    calendars.close_days(league=league, first_day=day(7), last_day=day(11), **because(ann, BEFORE))

    assert [each.first_day for each in league.matchdays.all()] == [day(0), day(14), day(21)]


def test_a_team_that_withdraws_leaves_the_draw_and_its_opponents_keep_their_points(ann):
    league = seasons.swiss(ann, size=8, matchdays=4)
    settle(league, ann, 1)
    winner, leaver = sorted(next(iter(pairs_on(league, 1))))
    entry = league.entries.get(player__username=leaver)

    entries.withdraw(entry=entry, **because(ann, BEFORE))

    assert leaver not in chain(*pairs_on(league, 2))
    assert (len(pairs_on(league, 2)), seasons.table_of(league)[winner]) == (3, (1, 2))

    entries.reinstate(entry=entry, **because(ann, BEFORE))

    assert (len(pairs_on(league, 2)), league.matchdays.get(number=2).bye) == (4, None)


def test_withdrawals_that_leave_no_new_opponent_do_not_stop_the_league(ann):
    league = seasons.swiss(ann, size=6)
    settle(league, ann, 1)
    (stayers, *leavers) = fixtures_on(league, 1)
    for entry in chain(*((each.first, each.second) for each in leavers)):
        entries.withdraw(entry=entry, **because(ann, BEFORE))

    settle(league, ann, 2, 3)

    assert [team.name for team in podium_of(Results(league)).champions] == [str(stayers.first)]


def test_a_late_entry_joins_the_next_matchday_that_has_not_begun(ann):
    league = seasons.swiss(ann, size=5, matchdays=2)
    tick(at(0, 8))
    late, later = UserFactory(username="late"), UserFactory(username="later")
    for player in (late, later):
        entering.enter_alone(league=league, player=player)
    admit = {"division": league.divisions.get(), **because(ann, at(0))}

    entries.admit(entry=league.entries.get(player=late), **admit)
    settle(league, ann, 1, 2, now=at(0))

    assert ["late" in chain(*pairs_on(league, number)) for number in (1, 2)] == [False, True]
    with pytest.raises(Refused, match="too late"):
        entries.admit(entry=league.entries.get(player=later), **admit)


def test_closing_the_season_early_gives_the_table_its_champion_and_reopening_draws_on(ann):
    league = seasons.swiss(ann, size=4, matchdays=2, going_through=2)
    settle(league, ann, 1, 2)
    with pytest.raises(Refused, match="not drawn yet: 1"):
        end_of_season.close_season(league=league, by=ann, now=BEFORE)

    end_of_season.close_season(league=league, by=ann, now=BEFORE, void_the_rest=True)
    league.refresh_from_db()
    assert [team.name for team in podium_of(Results(league)).champions] == ["p00"]

    end_of_season.reopen_season(league=league, **because(ann, BEFORE))
    league.refresh_from_db()
    assert not podium_of(Results(league))
    seasons.confirm(league, ann)
    assert Fixture.objects.get(slot=0).first.lot == 0


def test_a_player_who_is_erased_leaves_the_next_draw(played):
    league, _games = played
    leaver = fixtures_on(league, 1)[0].first

    erase(user=leaver.player, now=at(1))

    (fixture,) = fixtures_on(league, 2)
    assert leaver not in (fixture.first, fixture.second, fixture.matchday.bye)
    assert fixture.matchday.bye
