"""Lots fall in order of name, and unless a test says otherwise the lower lot wins."""

from datetime import timedelta

import pytest

from core.errors import Refused, Stale
from disputes.rules import Decision
from disputes.services import refereeing
from games.models import Game
from games.rules import Seat
from games.services import moves
from leagues.matches.wording import standing
from leagues.results import result_of
from leagues.rules.formats import Format, Kind
from leagues.rules.knockout import Decider
from leagues.season import closing, dates, decisions, end_of_season, entries, knockouts
from leagues.season.opening import open_matchday
from leagues.setup import entering, next_season
from leagues.tables.podium import podium_of
from leagues.tables.results import Results
from tests import seasons
from tests.factories import UserFactory
from tests.games_played import guess
from tests.seasons import BEFORE, at, day, fixtures_on, settle, tick

SATURDAY = 19


def because(ann, now=BEFORE):
    return {"by": ann, "reason": "So", "now": now}


def drawn(league, number):
    fixtures = sorted(fixtures_on(league, number), key=lambda fixture: fixture.slot)
    return [f"{each.first} {each.second}" for each in fixtures]


def podium(league):
    league.refresh_from_db()
    found = podium_of(Results(league))
    places = (found.champions, found.runners_up, found.third)
    return [[team.name for team in teams] for teams in places]


def entry(league, name):
    return league.entries.get(player__username=name)


def play(fixture, now, **sheets):
    """Both secrets are 4271. `sheets` gives each player's guesses, by name."""
    game = seasons.game_of(fixture)
    for side in game.sides:
        moves.lock_secret(game_id=game.pk, player=side.spokesperson, text="4271", now=now)
    players = [side.spokesperson for side in game.sides]
    for guesses in zip(*(sheets[player.username].split() for player in players), strict=True):
        for player, text in zip(players, guesses, strict=True):
            guess(game, player, text, now)
    fixture.refresh_from_db()
    return game


def rule(game, ann, decision, now):
    case = seasons.report(game, game.sides[0].spokesperson, now)
    refereeing.rule(case_id=case.pk, referee=ann, decision=decision, now=now)
    tick(now)


@pytest.fixture
def final(ann):
    league = seasons.knockout(ann, size=2)
    tick(at(0, 8))
    return league.fixtures.get()


def test_byes_go_to_the_top_seeds_and_each_tie_is_drawn_as_soon_as_it_is_known(ann):
    league = seasons.knockout(ann, size=5, third_place=True)

    assert [str(each) for each in league.matchdays.all()] == [
        "Quarter-finals",
        "Semi-finals",
        "Final",
    ]
    assert [drawn(league, number) for number in (1, 2, 3)] == [["p03 p04"], ["p01 p02"], []]

    settle(league, ann, 1, 2)
    assert (drawn(league, 3), podium(league)) == (["p00 p01", "p02 p03"], [[], [], []])
    settle(league, ann, 3)
    assert podium(league) == [["p00"], ["p01"], ["p02"]]


def test_a_level_final_goes_to_extra_games_and_the_first_win_decides(final):
    play(final, at(0), p00="4271", p01="4271")
    play(final, at(0), p00="4271", p01="4271")
    assert podium(final.league) == [[], [], []]

    play(final, at(0), p00="1234", p01="4271")

    assert podium(final.league) == [["p01"], ["p00"], []]
    assert Results(final.league).bracket.final.how_decided == "p01 won in an extra game."
    assert (Game.objects.count(), Game.objects.live().count()) == (3, 0)


def test_a_final_still_level_after_three_extra_games_goes_to_count_back(final):
    for _ in range(3):
        play(final, at(0), p00="4271", p01="4271")
    play(final, at(0), p00="5689 4271", p01="4217 4271")

    tie = Results(final.league).bracket.final
    # Without 5, 6, 8 and 9 there are 300 codes, and six are one swap away from 4217.
    assert [place.codes_left for place in tie.places] == [3 * 4536 + 300, 3 * 4536 + 6]
    assert (tie.decider, podium(final.league)[0]) == (Decider.COUNT_BACK, ["p01"])
    assert standing(result_of(final.match), Seat.SECOND).endswith("last guess wins. That is you.")
    assert not Game.objects.live().exists()


def test_at_own_pace_there_is_no_extra_game_and_a_level_count_back_goes_to_the_higher_seed(ann):
    league = seasons.knockout(ann, size=2)
    league.divisions.update(own_pace=True)
    tick(at(0, 8))
    fixture = league.fixtures.get()

    for each in (fixture.first, fixture.second):
        seasons.crack(fixture, each, 1, at(0))

    assert Results(league).bracket.final.how_decided == "p00 won as the higher seed."
    assert Game.objects.count() == 1


@pytest.mark.parametrize("is_extra_game_over", [False, True])
def test_a_ruling_that_finds_a_winner_makes_the_extra_game_needless(final, ann, is_extra_game_over):
    drawn_game = play(final, at(0), p00="4271", p01="4271")
    extra = seasons.game_of(final)
    if is_extra_game_over:
        play(final, at(0), p00="4271", p01="1234")

    rule(drawn_game, ann, Decision.AWARD_SECOND, at(1))

    assert (podium(final.league)[0], seasons.line_of(final)) == (["p01"], ("Played", (0, 1)))
    assert tuple(Game.objects.get(pk=extra.pk).outcome) == ("no_result", "void")


def test_a_ruling_that_makes_a_finished_tie_level_gives_it_an_extra_game(final, ann):
    won = play(final, at(0), p00="4271", p01="1234")

    rule(won, ann, Decision.AWARD_DRAW, at(1))

    assert (podium(final.league)[0], Game.objects.live().count()) == ([], 1)


def test_a_level_paper_score_needs_a_winner(final, ann):
    level = {"fixture": final, "award": "paper", "score": (0, 0), **because(ann, at(0))}
    with pytest.raises(Refused, match="say who goes on"):
        decisions.decide(**level)

    decisions.decide(goes_on=Seat.SECOND, **level)

    assert podium(final.league)[0] == ["p01"]


@pytest.mark.parametrize("award", ["double_forfeit", "void"])
def test_with_no_winner_the_higher_seed_goes_on_unless_the_organiser_says_otherwise(ann, award):
    league = seasons.knockout(ann)
    top, bottom = fixtures_on(league, 1)

    decisions.decide(fixture=top, award=award, **because(ann))
    decisions.decide(fixture=bottom, award=award, goes_on=Seat.SECOND, **because(ann))

    assert drawn(league, 2) == ["p00 p02"]


def test_a_late_ruling_changes_the_next_round_only_until_that_has_begun(ann):
    league = seasons.knockout(ann)
    tick(at(0, 8))
    top, bottom = fixtures_on(league, 1)
    games = play(top, at(0), p00="4271", p03="1234"), play(bottom, at(0), p01="4271", p02="1234")
    tick(at(0))

    rule(games[0], ann, Decision.AWARD_SECOND, at(1))
    assert drawn(league, 2) == ["p01 p03"]

    tick(at(7, 8))
    rule(games[1], ann, Decision.AWARD_SECOND, at(7))
    play(fixtures_on(league, 2)[0], at(7), p01="4271", p03="1234")
    last = league.matchdays.last()
    assert (drawn(league, 2), last.draw_stands, podium(league)[0]) == (["p01 p03"], True, ["p01"])

    knockouts.redraw(matchday=last, **because(ann, at(8)))
    assert (drawn(league, 2), podium(league)[0]) == (["p02 p03"], [])


def test_the_rest_of_a_round_is_drawn_around_a_fixture_that_stands(ann):
    league = seasons.knockout(ann, size=8)
    first, second, *_rest = fixtures_on(league, 1)
    for fixture in (first, second):
        seasons.win_on_paper(fixture, fixture.first, ann, BEFORE)
    settle(league, ann, 2)

    seasons.win_on_paper(first, first.second, ann, BEFORE)
    settle(league, ann, 1, 2)

    assert [drawn(league, 2), drawn(league, 3)] == [["p00 p03", "p01 p02"], ["p00 p01"]]


def test_a_team_that_withdraws_from_a_knockout_under_way_loses_its_next_tie(ann):
    league = seasons.knockout(ann)
    top, _bottom = fixtures_on(league, 1)
    seasons.win_on_paper(top, top.first, ann, BEFORE)

    entries.withdraw(entry=top.first, **because(ann))
    settle(league, ann, 1)
    assert podium(league)[:2] == [["p01"], ["p00"]]

    entries.reinstate(entry=top.first, **because(ann))
    assert (podium(league)[0], drawn(league, 2)) == ([], ["p00 p01"])


def test_until_it_begins_a_knockout_grows_and_shrinks_with_its_entries(ann):
    league = seasons.knockout(ann)
    entering.enter_alone(league=league, player=UserFactory(username="p04"))
    league.entries.filter(player__username="p04").update(lot=4)

    entries.admit(entry=entry(league, "p04"), division=league.divisions.get(), **because(ann))
    assert (drawn(league, 1), league.matchdays.last().first_day) == (["p03 p04"], day(14))

    entries.withdraw(entry=entry(league, "p00"), **because(ann))
    assert (drawn(league, 1), league.matchdays.count()) == (["p01 p04", "p02 p03"], 2)


def test_closing_the_season_before_the_final_is_played_crowns_nobody(ann):
    league = seasons.knockout(ann)
    settle(league, ann, 1)

    end_of_season.close_season(league=league, by=ann, now=BEFORE, void_the_rest=True)

    assert podium(league) == [[], [], []]


@pytest.fixture
def groups(ann):
    """Two divisions of three, p00 p02 p04 and p01 p03 p05, of whom four go through."""
    draft = seasons.club_draft(ann, 6)
    for lot, each in enumerate(draft.entries.all()):
        draft.entries.filter(pk=each.pk).update(lot=lot)
    league = seasons.publish(draft, ann, Format(Kind.ROUND_ROBIN, going_through=4), weeks=5)
    settle(league, ann, 1, 2, 3)
    return league


def test_the_knockout_waits_for_its_qualifiers_and_keeps_a_divisions_teams_apart(groups, ann):
    groups.entries.filter(player__username="p02").update(lot=9)
    assert drawn(groups, 4) == []
    with pytest.raises(Stale, match="have changed"):
        knockouts.confirm_qualifiers(league=groups, teams=[1, 2], by=ann, now=BEFORE)

    seasons.confirm(groups, ann)

    assert [str(seed.entry) for seed in Results(groups).seeds] == ["p00", "p01", "p03", "p02"]
    assert drawn(groups, 4) == ["p00 p03", "p01 p02"]


def test_qualifiers_cannot_be_confirmed_while_a_fixture_has_no_result(groups, ann):
    decisions.undo(fixture=groups.fixtures.first(), **because(ann))

    with pytest.raises(Refused, match="not final yet"):
        seasons.confirm(groups, ann)


def test_the_next_in_line_replaces_a_qualifier_until_the_knockout_begins(groups, ann):
    seasons.confirm(groups, ann)
    absent = {"entry": entry(groups, "p01"), "by": ann, "now": BEFORE}

    knockouts.set_attendance(can_come=False, **absent)
    assert drawn(groups, 4) == ["p00 p04", "p02 p03"]

    settle(groups, ann, 4)
    with pytest.raises(Stale, match="has begun"):
        knockouts.set_attendance(can_come=True, **absent)


def test_any_number_can_be_passed_over_while_two_are_left(groups, ann):
    def pass_over(name):
        knockouts.set_attendance(entry=entry(groups, name), can_come=False, by=ann, now=BEFORE)

    seasons.confirm(groups, ann)
    for name in ("p05", "p04", "p00", "p03"):
        pass_over(name)

    with pytest.raises(Refused, match="too few for a knockout"):
        pass_over("p02")
    assert (drawn(groups, 4), groups.entries.filter(cannot_come=True).count()) == (["p01 p02"], 4)


def test_a_correction_to_the_table_after_the_knockout_has_begun_stands_until_redrawn(groups, ann):
    seasons.confirm(groups, ann)
    settle(groups, ann, 4, 5)
    fixture = groups.fixtures.of(entry(groups, "p02")).of(entry(groups, "p04")).get()

    seasons.win_on_paper(fixture, entry(groups, "p04"), ann, BEFORE)
    semi_finals = groups.matchdays.get(number=4)
    assert (drawn(groups, 4), semi_finals.draw_stands) == (["p00 p03", "p01 p02"], True)

    knockouts.redraw(matchday=semi_finals, **because(ann))
    assert (drawn(groups, 4), drawn(groups, 5)) == (["p00 p03", "p01 p04"], [])
    assert fixtures_on(groups, 4)[0].is_settled


def test_a_late_entry_to_a_round_robin_gets_a_matchday_before_the_knockout(groups, ann):
    entering.enter_alone(league=groups, player=UserFactory(username="late"))
    division = groups.divisions.first()

    entries.admit(entry=entry(groups, "late"), division=division, **because(ann, at(20)))

    assert [(str(each), each.first_day) for each in groups.matchdays.all()[3:]] == [
        ("Matchday 4", day(21)),
        ("Semi-finals", day(28)),
        ("Final", day(35)),
    ]


def test_a_knockout_can_be_added_changed_and_dropped_until_it_begins(ann):
    league = seasons.club(ann, size=4)
    settle(league, ann, 1, 2, 3)
    change = {"league": league, "third_place": False, "by": ann, "now": BEFORE}
    best = podium(league)[0]
    assert len(best) == 1

    for places, matchdays in [(4, 5), (2, 4), (0, 3), (3, 5)]:
        knockouts.set_knockout(places=places, **change)
        assert (league.matchdays.count(), podium(league)[0]) == (matchdays, [] if places else best)
        if places:
            seasons.confirm(league, ann)

    with pytest.raises(Refused, match="From 2 to 4"):
        knockouts.set_knockout(places=5, **change)
    settle(league, ann, 4)
    with pytest.raises(Stale, match="has begun"):
        knockouts.set_knockout(places=2, **change)


def test_next_season_starts_from_the_same_format(groups, ann):
    draft = next_season.start_next_season(league=groups, name="Again", by=ann, now=BEFORE)

    assert draft.format == Format(Kind.ROUND_ROBIN, going_through=4)


@pytest.fixture
def finals(ann):
    """A knockout of four on a Saturday, when nothing else may open."""
    return seasons.knockout(ann, finals_day=day(SATURDAY), turn_days=3)


def start(league, number, ann, now):
    open_matchday(matchday=league.matchdays.get(number=number), by=ann, now=now)


def test_a_finals_day_is_played_at_the_organisers_word_whatever_the_day_and_hour(finals, ann):
    evening = at(SATURDAY, 19)
    finals.divisions.update(own_pace=True)
    tick(evening)
    assert not Game.objects.exists()

    start(finals, 1, ann, evening)
    top, bottom = fixtures_on(finals, 1)
    game = seasons.game_of(top)
    assert (game.own_pace, top.closes_at) == (False, None)
    assert [side.deadline for side in game.sides] == [evening + timedelta(minutes=2)] * 2

    play(top, evening, p00="4271", p03="1234")
    play(bottom, evening, p01="1234", p02="4271")
    start(finals, 2, ann, evening)  # The worker has not been round yet.
    play(fixtures_on(finals, 2)[0], evening, p00="1234", p02="4271")
    assert podium(finals)[:2] == [["p02"], ["p00"]]


def test_a_pause_on_a_finals_day_costs_no_time_and_ending_the_matchday_draws_the_next(finals, ann):
    start(finals, 1, ann, at(SATURDAY, 14))
    game = seasons.game_of(fixtures_on(finals, 1)[0])
    moves.lock_secret(
        game_id=game.pk, player=game.sides[1].spokesperson, text=None, now=at(SATURDAY, 14)
    )

    dates.pause(league=finals, **because(ann, at(SATURDAY, 14, 1)))
    tick(at(SATURDAY, 14, 20))
    dates.resume(league=finals, by=ann, now=at(SATURDAY, 14, 20))
    assert Game.objects.get(pk=game.pk).sides[0].deadline == at(SATURDAY, 14, 21)

    closing.end_matchday(matchday=finals.matchdays.first(), by=ann, now=at(SATURDAY, 14, 20))
    assert drawn(finals, 2) == ["p01 p03"]
    assert {each.first_day for each in finals.matchdays.all()} == {day(SATURDAY)}


def test_a_fixture_held_back_on_a_finals_day_waits_for_the_button(finals, ann):
    held = fixtures_on(finals, 1)[0]
    start(finals, 1, ann, at(SATURDAY, 14))
    dates.postpone(fixture=held, day=day(SATURDAY), **because(ann, at(SATURDAY, 14)))
    tick(at(SATURDAY, 14, 1))
    assert not seasons.game_of(held).is_running

    start(finals, 1, ann, at(SATURDAY, 14, 1))

    assert seasons.game_of(held).is_running
    with pytest.raises(Stale, match="open already"):
        start(finals, 1, ann, at(SATURDAY, 14, 1))


def test_a_finals_day_moves_as_a_whole(finals, ann):
    dates.postpone_matchday(matchday=finals.matchdays.last(), day=day(27), **because(ann))

    assert {each.first_day for each in finals.matchdays.all()} == {day(27)}
    assert {each.opens_at for each in finals.fixtures.all()} == {at(27, 8)}


def test_starting_the_finals_on_another_day_brings_the_rest_along(finals, ann):
    start(finals, 1, ann, at(3))

    assert {each.first_day for each in finals.matchdays.all()} == {day(3)}
