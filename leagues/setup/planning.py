"""From a draft's teams and dates to its format, divisions, matchdays and fixtures."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.models import Act, Entry, Fixture, League, Matchday
from leagues.rules.formats import Format
from leagues.rules.pairings import season
from leagues.season import draws
from leagues.season.log_writing import record
from leagues.season.matchdays import dates_of, new_matchday
from leagues.season.transactions import DRAFT, RUNNING, as_organiser
from leagues.setup.formats import store_format
from leagues.setup.plan import Plan, never_meet, plan_of


def choose_format(*, league: League, chosen: Format, by: User, now: datetime) -> None:
    """Without this, a draft follows the proposal as its teams and dates change."""
    with as_organiser(league.pk, by, DRAFT) as league:
        before = plan_of(league, now)
        store_format(league, chosen)
        plan = plan_of(league, now)
        suits = chosen.kind == before.format.kind and not plan.problems()
        if not suits and (proposal := plan.proposed_divisions()):
            divide(league, proposal)


def accept_proposal(*, league: League, keep_together: bool, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, DRAFT) as league:
        proposal = plan_of(league, now).proposed_divisions(keep_together=keep_together)
        if not proposal:
            raise Refused(_("No divisions fit these dates. Choose a later last day."))
        divide(league, proposal)


def arrange(
    *, league: League, numbers: Mapping[int, int], own_pace: Mapping[int, bool], by: User
) -> None:
    """Put each entry, by id, in the division with this number. Empty divisions disappear.

    A division whose pace is left out gets the one that suits its teams.
    """
    with as_organiser(league.pk, by, DRAFT) as league:
        groups = defaultdict(list)
        for entry in league.entries.filter(pk__in=numbers):
            groups[numbers[entry.pk]].append(entry)
        used = sorted(groups)
        divide(league, [groups[number] for number in used], [own_pace.get(n) for n in used])


def divide(
    league: League, groups: Sequence[Collection[Entry]], paces: Sequence[bool | None] = ()
) -> None:
    league.divisions.all().delete()
    for index, entries in enumerate(groups):
        chosen = paces[index] if paces else None
        own_pace = never_meet(entries) if chosen is None else chosen
        division = league.divisions.create(number=index + 1, own_pace=own_pace)
        league.entries.filter(pk__in=[entry.pk for entry in entries]).update(division=division)


def publish(*, league: League, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        if not league.is_draft:
            raise Stale(_("This league is published already."))
        plan = plan_of(league, now)
        if problems := plan.problems():
            raise Refused(" ".join(problems))
        if not plan.is_round_robin:
            ((everyone, entries),) = plan.groups
            divide(league, [entries], [everyone.own_pace])
        _lay_out(plan)
        league.state, league.next_digest_at = RUNNING, league.timetable.opening_after(now)
        league.save(update_fields=["state", "next_digest_at"])
        record(league, Act.PUBLISH, by, now)
        draws.reconcile(league, now)


def _lay_out(plan: Plan) -> None:
    """Every stage's matchdays, and a round robin's fixtures. The others' have to be drawn."""
    league = plan.league
    stages = store_format(league, plan.format, all_in_a_day=plan.is_all_in_a_day)
    matchdays = []
    for planned in plan.matchdays():
        stage = stages[-1] if planned.teams_left else stages[0]
        matchdays.append(new_matchday(stage, planned.number, planned.window))
        matchdays[-1].teams_left = planned.teams_left
    Matchday.objects.bulk_create(matchdays)
    dates = [dates_of(league, matchday) for matchday in matchdays]
    Fixture.objects.bulk_create(
        Fixture(league=league, matchday=matchdays[day], first=first, second=second, **dates[day])
        for entries in (plan.divisions.values() if plan.is_round_robin else ())
        for day, pairs in enumerate(season(entries, league.cycles))
        for first, second in pairs
    )
