"""Stages under chosen or random events. The draw must follow from the results, and never stick."""

from contextlib import suppress
from itertools import chain
from random import Random

import pytest

from core.errors import Refused
from disputes.models import Case
from disputes.services import refereeing
from games.models import Game
from games.rules import Fate, Seat
from leagues.models import Fixture
from leagues.results import result_of
from leagues.rules.formats import Format, Kind
from leagues.season import closing, decisions, draws, end_of_season, entries, knockouts, opening
from leagues.setup import entering
from leagues.tables.podium import podium_of
from leagues.tables.results import Results
from tests import seasons
from tests.factories import UserFactory
from tests.season_events import DAY, Events, walks
from tests.what_is_said import work

LEAGUES = {
    "swiss": (7, Format(Kind.SWISS, 2, going_through=3), {"turn_days": 3}),
    "knockout": (6, Format(Kind.KNOCKOUT, third_place=True), {"game_count": 2, "by_hand": True}),
    "finals day": (3, Format(Kind.ROUND_ROBIN, going_through=3), {"finals_day": seasons.day(26)}),
}
STORIES = {
    "swiss": (
        "enter_late play finish_on_paper correct start play reverse_results redraw"
        " withdraw_or_come_back end confirm withdraw_or_come_back"
    ),
    "knockout": "play rule finish_on_paper start play reverse_results redraw overturn undo",
    "finals day": (
        "finish_on_paper finish_on_paper finish_on_paper change_plans confirm start play"
        " reverse_results"
    ),
}


class StageEvents(Events):
    def any_fixture(self):
        return self.one_of(self.league.fixtures.all())

    def current_matchday(self):
        unsettled = self.league.fixtures.unsettled().order_by("matchday__number")
        return self.one_of(unsettled[:1]).matchday

    def correct(self):
        decisions.decide(
            fixture=self.any_fixture(),
            award=self.random.choice(Fixture.Award.values),
            goes_on=self.random.choice([None, *Seat]),
            **self.actor,
        )

    def reverse_results(self):
        """Those of the first matchday, on which every later draw rests."""
        for fixture in self.league.fixtures.filter(matchday__number=1):
            first_won = result_of(fixture.match).fate_of(Seat.FIRST) == Fate.WON
            winner = fixture.second if first_won else fixture.first
            seasons.win_on_paper(fixture, winner, self.by, self.now)

    def finish_on_paper(self):
        for fixture in self.current_matchday().fixtures.unsettled():
            winner = self.random.choice([fixture.first, fixture.second])
            seasons.win_on_paper(fixture, winner, self.by, self.now)

    def start(self):
        opening.open_matchday(matchday=self.current_matchday(), **self.actor)

    def end(self):
        closing.end_matchday(matchday=self.current_matchday(), **self.actor)

    def confirm(self):
        seasons.confirm(self.league, self.by, self.now)

    def change_plans(self):
        entry = self.one_of(self.league.entries.exclude(division=None))
        knockouts.set_attendance(entry=entry, can_come=entry.cannot_come, by=self.by, now=self.now)

    def redraw(self):
        matchday = self.one_of(self.league.matchdays.filter(draw_stands=True))
        knockouts.redraw(matchday=matchday, **self.actor)

    def enter_late(self):
        league, player = self.league, UserFactory()
        entering.enter_alone(league=league, player=player)
        league.entries.filter(player=player).update(lot=self.random.randrange(9))
        entry = league.entries.get(player=player)
        entries.admit(entry=entry, division=league.divisions.first(), **self.actor)

    def possible(self):
        events = [self.correct, self.start, self.confirm] * 5
        events += [self.finish_on_paper, self.redraw, self.withdraw_or_come_back] * 3
        return [*super().possible(), *events, self.end, self.change_plans, self.enter_late]

    def run_to_the_end(self):
        """With only what an organiser can always do."""
        if self.league.is_closed:
            end_of_season.reopen_season(league=self.league, **self.actor)
        for _ in range(12):
            for case in Case.objects.open():
                refereeing.rule(case_id=case.pk, referee=self.by, decision="dismiss", now=self.now)
            work(self.now)
            for act in (self.confirm, self.finish_on_paper):
                with suppress(Refused):
                    act()
            self.now += DAY / 24


def the_draw(league):
    return (
        list(league.fixtures.values_list("pk", "first", "second", "is_redrawn")),
        list(league.matchdays.values_list("is_drawn", "draw_stands", "bye", "teams_left")),
        [(seed.entry_id, seed.slot) for seed in Results(league).seeds],
    )


def check(league, now):
    before = the_draw(league)
    draws.reconcile(league, now)
    assert the_draw(league) == before, "Some change did not reach the draw."
    assert not Game.objects.live().filter(match_entry__match__fixture__state="settled").exists()
    results = Results(league)
    for matchday in results.matchdays:
        if not matchday.stage.is_round_robin:
            pairs = (each.pair for each in results.fixtures[matchday.pk])
            teams = [*chain(*pairs), *filter(None, [matchday.bye_id])]
            assert len(teams) == len(set(teams))
        if matchday.stage.is_swiss and league.is_running and not results.has_begun(matchday):
            is_due = not league.fixtures.unsettled().filter(matchday__number__lt=matchday.number)
            is_due &= all(each.is_drawn for each in results.matchdays[: matchday.number - 1])
            active = league.entries.active().exclude(division=None)
            assert set(teams) == {entry.pk for entry in active if is_due}
    check_the_bracket(league, results.bracket)


def check_the_bracket(league, bracket):
    for earlier, later in zip(bracket.rounds, bracket.rounds[1:], strict=False):
        for tie in later.ties:
            sent = {each.winner for each in earlier.ties[2 * tie.slot : 2 * tie.slot + 2]}
            if None not in sent and league.is_running:
                assert tie.fixture_id or later.matchday.draw_stands
                assert {place.team for place in tie.places} == sent or later.matchday.draw_stands
    for fixture in league.fixtures.filter(slot__isnull=False, is_redrawn=False).exclude(match=None):
        [shown] = (tie.winner for tie in bracket.ties if tie.fixture_id == fixture.pk)
        told = result_of(fixture.match).tie
        assert (told and (fixture.first_id, fixture.second_id)[told[0]]) == (shown and shown.id)


@pytest.mark.parametrize(("kind", "walk"), walks(STORIES, steps=40))
def test_the_draw_follows_the_results_and_the_league_reaches_a_champion(db, no_mail, kind, walk):
    size, format, rules = LEAGUES[kind]
    organiser = UserFactory(is_superuser=True)
    league = seasons.staged(organiser, size, format, **rules)
    events = StageEvents(league, organiser, Random(f"{kind} 1"))
    work(events.now)

    for step, event in enumerate(walk, start=1):
        print(step, events.happen(event), events.now)
        check(events.league, events.now)
    events.run_to_the_end()

    results = Results(events.league)
    assert len(podium_of(results).champions) == min(1, len(results.qualifiers))
    assert not events.league.fixtures.unsettled().exists()
