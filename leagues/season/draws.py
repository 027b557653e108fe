"""Making the stored draw agree with the one that is due. The caller holds the league's lock.

Advancing, a late ruling, a withdrawal and a result taken back all come through `reconcile`.
"""

from collections.abc import Collection, Sequence
from datetime import datetime

from leagues.models import Act, Entry, Fixture, League, Matchday, Seed, Stage
from leagues.rules.formats import Kind
from leagues.rules.knockout import rounds_needed
from leagues.season import awards, matchdays
from leagues.season.due_draws import Pairing, due_draw, due_seeds
from leagues.season.log_writing import record
from leagues.tables.results import Results
from leagues.tables.stored import Stored


def catch_up(league: League, now: datetime) -> None:
    """With the results that moves and rulings have reached since it last did."""
    if checks := dict(league.draw_checks.values_list("pk", "after_matchday")):
        league.draw_checks.filter(pk__in=checks).delete()
        reconcile(league, now, after=min(checks.values()))


def reconcile(league: League, now: datetime, *, after: int = 0, overrule: bool = False) -> None:
    """Draw or redraw each matchday whose number is higher than `after`, in order.

    A draw stands if a fixture that would change has begun. To `overrule` that, hold their locks.
    """
    if _is_too_soon(league, after):
        return
    results = Results(league, name_schools=False)
    number = after
    while matchday := _next_to_draw(results, number):
        number, seeds_stand = matchday.number, False
        if results.bracket and matchday == results.bracket.rounds[0].matchday:
            seeds = due_seeds(results, matchday.stage)
            if _seeds_stand(results, seeds) and not overrule:
                seeds_stand = bool(seeds)
            elif _lines(seeds) != _lines(results.seeds):
                _seed(league, matchday.stage, seeds, now)
                results = Results(league, name_schools=False)
        if _draw(results, matchday, now, seeds_stand=seeds_stand, overrule=overrule):
            results = Results(league, name_schools=False)


def _is_too_soon(league: League, after: int) -> bool:
    """Most results come while the table has others to wait for, and nothing later is drawn."""
    awaited = league.fixtures.unsettled().filter(matchday__number__lte=after, slot=None)
    drawn = league.matchdays.filter(number__gt=after, is_drawn=True)
    return awaited.exists() and not drawn.exclude(stage__kind=Kind.ROUND_ROBIN).exists()


def _next_to_draw(results: Results, number: int) -> Matchday | None:
    later = (each for each in results.matchdays if each.number > number)
    return next((each for each in later if not each.stage.is_round_robin), None)


def _lines(seeds: Sequence[Seed]) -> list[tuple[int, int]]:
    return [(seed.entry_id, seed.slot) for seed in seeds]


def _seeds_stand(results: Results, due: Sequence[Seed]) -> bool:
    """Whether a team that has begun playing would have another place in the bracket, or none."""
    if not results.league.is_running:
        return _lines(due) != _lines(results.seeds)
    slots = {slot for _team, slot in set(_lines(due)) ^ set(_lines(results.seeds))}
    moved = {seed.entry_id for seed in results.seeds if seed.slot in slots}
    return any(each.has_begun and moved & set(each.pair) for each in results.knockout_fixtures)


def _seed(league: League, stage: Stage, seeds: Sequence[Seed], now: datetime) -> None:
    stage.seeds.all().delete()
    Seed.objects.bulk_create(seeds)
    matchdays.fit_knockout(league, stage, rounds_needed(len(seeds) or stage.places), now)


def _draw(
    results: Results, matchday: Matchday, now: datetime, *, seeds_stand: bool, overrule: bool
) -> bool:
    """Whether anything changed."""
    league, drawn = results.league, results.fixtures[matchday.pk]
    due = due_draw(results, matchday)
    wrong = [each for each in drawn if not any(p.is_drawn_as(each) for p in due.pairings)]
    missing = [p for p in due.pairings if not any(map(p.is_drawn_as, drawn))]
    stands = not league.is_running or (not overrule and any(each.has_begun for each in wrong))
    if stands:
        # The rest of a knockout round goes on around the fixtures that stand.
        new = [each for each in missing if league.is_running and _has_room(each, drawn)]
        draw_stands = seeds_stand or bool(wrong and new != missing)
        is_drawn = matchday.is_drawn or (league.is_running and due.is_complete)
        bye, wrong = matchday.bye_id, []
    else:
        new, draw_stands, is_drawn, bye = missing, seeds_stand, due.is_complete, due.bye
    state = {"draw_stands": draw_stands, "is_drawn": is_drawn, "bye_id": bye}
    if not (wrong or new) and all(getattr(matchday, name) == state[name] for name in state):
        return False
    league.matchdays.filter(pk=matchday.pk).update(**state)
    if wrong:
        _remove(league, matchday, wrong, now)
    if new:
        _add(results, matchday, new, now)
    return True


def _has_room(pairing: Pairing, drawn: Collection[Stored]) -> bool:
    teams = {pairing.first, pairing.second}
    return not any(each.slot == pairing.slot or teams & set(each.pair) for each in drawn)


def _remove(league: League, matchday: Matchday, wrong: Collection[Stored], now: datetime) -> None:
    """One that has games stays on the record, void."""
    fixtures = league.fixtures.filter(pk__in=[each.pk for each in wrong])
    for fixture in fixtures.exclude(match=None):
        fixture.is_redrawn = True
        awards.give(fixture, Fixture.Award.VOID, now)
    unplayed = fixtures.filter(match=None)
    league.log.filter(fixture__in=unplayed).update(fixture=None, matchday=matchday)
    unplayed.delete()
    record(league, Act.DRAW_CHANGED, None, now, matchday=matchday)


def _add(results: Results, matchday: Matchday, pairings: Sequence[Pairing], now: datetime) -> None:
    league, entries, timetable = results.league, results.entries, results.league.timetable
    dates = matchdays.dates_of(league, matchday)
    own_pace = {division.pk for division in results.divisions if division.own_pace}
    fixtures = Fixture.objects.bulk_create(
        Fixture(
            league=league,
            matchday=matchday,
            slot=slot,
            first=entries[first],
            second=entries[second],
            own_pace=_need_own_pace(entries[first], entries[second], own_pace),
            **dates,
        )
        for first, second, slot in pairings
    )
    soonest = timetable.day_of(timetable.closing_from(now))
    if matchday.first_day < soonest and not (matchday.opened_at or matchday.stage.on_finals_day):
        matchdays.replan_from(league, soonest)
    for fixture in fixtures:
        if fixture.first.withdrawn_at or fixture.second.withdrawn_at:
            fixture.refresh_from_db(fields=["opens_at", "closes_at"])
            awards.walk_over_if_withdrawn(fixture, now)


def _need_own_pace(first: Entry, second: Entry, own_pace: Collection[int]) -> bool:
    """Within a division, the pace is the one that was chosen for it."""
    if first.division_id == second.division_id:
        return False
    return first.lesson != second.lesson or second.division_id in own_pace
