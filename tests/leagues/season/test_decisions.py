import pytest
from django.core.exceptions import PermissionDenied

from accounts import erasure
from core.errors import Refused
from disputes.rules import Decision
from disputes.services import refereeing
from leagues.matches.ending import resign_match
from leagues.matches.finding import live_game
from leagues.models import Fixture
from leagues.season import decisions, end_of_season, entries, league_settings
from leagues.setup import entering
from leagues.tables.results import Results
from tests import seasons
from tests.disputes.helpers import rule_on_a_report
from tests.games_played import FIRST_SECRET, SECOND_SECRET, play, sweep
from tests.seasons import at, game_of, line_of, table_of, tick

Award = Fixture.Award


def decide(fixture, award, by, **more):
    decisions.decide(fixture=fixture, award=award, by=by, reason="Agreed", now=at(1), **more)


def withdrawn_after(played, ann):
    """In a league of seven, p00 wins this many of its six fixtures and withdraws."""
    league = seasons.club(ann, 7)
    entry = league.entries.first()
    for fixture in league.fixtures.of(entry)[:played]:
        decide(fixture, Award.FIRST if fixture.first == entry else Award.SECOND, ann)
    entries.withdraw(entry=entry, by=ann, reason="Moved away", now=at(2))
    return league, entry


@pytest.mark.parametrize(
    ("award", "line"),
    [
        (Award.SECOND, ("Walkover", (0, 3))),
        (Award.DOUBLE_FORFEIT, ("Double forfeit", (0, 0))),
        (Award.VOID, ("Void", None)),
        (Award.PAPER, ("On paper", (2, 1))),
    ],
)
def test_a_decision_ends_play_is_logged_and_can_be_taken_back(ann, opened, award, line):
    fixture = opened(game_count=3)
    decide(fixture, award, ann, score=(2, 1))
    assert line_of(fixture) == line
    assert not fixture.match.is_provisional
    assert list(fixture.log.values_list("by", "reason")) == [(ann.pk, "Agreed")]

    decisions.undo(fixture=fixture, by=ann, reason="Wrong fixture", now=at(2))

    assert (line_of(fixture), game_of(fixture).is_running) == (("Playing", None), True)


def test_a_paper_score_cannot_have_more_games_than_a_match(ann, opened):
    with pytest.raises(Refused, match="makes 2 games, but a match here has 1"):
        decide(opened(), Award.PAPER, ann, score=(1, 1))


def test_a_ruling_changes_the_table_at_once(ann, begun):
    fixture = begun()
    game = play(game_of(fixture), SECOND_SECRET, "1234", now=at(1))
    assert table_of(fixture.league)[str(fixture.first)] == (1, 2)

    rule_on_a_report(game, ann, Decision.AWARD_SECOND, at(2))

    assert table_of(fixture.league)[str(fixture.first)] == (1, 0)


def test_an_organiser_does_not_decide_their_own_fixture(ann, begun):
    fixture = begun()
    player = fixture.first.player
    league_settings.add_organiser(league=fixture.league, person=player, by=ann, now=at(1))

    with pytest.raises(Refused, match="another organiser must"):
        decide(fixture, Award.FIRST, player)
    with pytest.raises(PermissionDenied):
        decide(fixture, Award.FIRST, fixture.second.player)


def test_withdrawing_at_two_of_six_takes_the_results_out(ann):
    league, _entry = withdrawn_after(2, ann)

    assert table_of(league) == {f"p0{number}": (0, 0) for number in range(1, 7)}


def test_withdrawing_at_three_of_six_makes_the_rest_walkovers(ann):
    league, _entry = withdrawn_after(3, ann)

    table = table_of(league)
    assert table.pop("p00") == (6, 6)
    assert sorted(table.values()) == [(1, 0)] * 3 + [(1, 2)] * 3


def test_a_withdrawal_can_be_corrected(ann):
    league, entry = withdrawn_after(2, ann)

    entries.reinstate(entry=entry, by=ann, reason="Wrong team", now=at(3))

    assert (table_of(league)["p00"], league.fixtures.of(entry).scheduled().count()) == ((2, 4), 4)


def test_a_late_entrant_meets_everyone_within_the_season(ann, ben, opened):
    league = opened().league
    entering.enter_alone(league=league, player=ben)
    entry = league.entries.get(player=ben)

    entries.admit(entry=entry, division=league.divisions.get(), by=ann, reason="New", now=at(1))

    assert sorted(each.matchday.number for each in league.fixtures.of(entry)) == [2, 2, 3, 3]


def test_a_season_is_provisional_and_cannot_close_until_its_games_are_settled(ann, begun):
    fixture = begun(size=2)
    league = fixture.league
    assert Results(league).tables[0].is_provisional
    with pytest.raises(Refused, match="still being played: 1"):
        end_of_season.close_season(league=league, by=ann, now=at(1))

    play(game_of(fixture), SECOND_SECRET, FIRST_SECRET, now=at(1))
    end_of_season.close_season(league=league, by=ann, now=at(1))

    assert not Results(league).tables[0].is_provisional


def test_an_erased_player_is_withdrawn_and_the_only_organiser_must_hand_over(ann, opened):
    fixture = opened()
    erasure.erase(user=fixture.first.player, now=at(1))
    tick(at(7, 8))

    assert len(table_of(fixture.league)) == 3
    with pytest.raises(erasure.CannotErase, match="only organiser of Office Cup"):
        erasure.erase(user=ann, now=at(1))


def test_a_ruling_begins_no_game_in_a_fixture_that_an_organiser_has_decided(ann, begun):
    fixture = begun(game_count=3, turn_days=1)
    game = game_of(fixture)
    sweep(at(2))
    decide(fixture, Award.VOID, ann)

    rule_on_a_report(game, ann, Decision.AWARD_DRAW, at(3))

    assert live_game(fixture.match) is None


def test_a_ruling_that_gives_back_forfeited_games_reopens_a_closed_season(ann):
    league = seasons.club(ann, 2, game_count=2)
    tick(at(0, 8))
    fixture = league.fixtures.get()
    game = game_of(fixture)
    resign_match(game_id=game.pk, player=fixture.first.player, now=at(0))
    end_of_season.close_season(league=league, by=ann, now=at(1))
    case = seasons.report(game, fixture.first.player, at(1))

    refereeing.rule(
        case_id=case.pk, referee=ann, decision=Decision.AWARD_FIRST, reason="Seen.", now=at(1)
    )

    league.refresh_from_db()
    assert (league.state, league.log.first().act) == ("running", "reopen")
    tick(at(4, 17))
    assert line_of(fixture) == ("Played", (1, 0))
