"""An organiser's results: walkovers, double forfeits, voids and scores from paper."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from disputes.models import Case
from games.models import Game, Member
from games.rules import Seat
from leagues.models import Act, Fixture, League
from leagues.season import awards, draws
from leagues.season.log_writing import record
from leagues.season.transactions import as_organiser, lock_fixture

Award = Fixture.Award


def decide(
    *,
    fixture: Fixture,
    award: str,
    by: User,
    reason: str,
    now: datetime,
    score: tuple[int, int] = (0, 0),
    goes_on: Seat | None = None,
) -> None:
    """This takes the place of any earlier result. `score` is for a fixture played on paper.

    `goes_on` is for a knockout fixture that neither team wins. Without it, a double forfeit or a
    void sends the higher seed on.
    """
    with as_organiser(fixture.league_id, by) as league:
        _lock_to_decide(league, fixture, by)
        score = score if award == Award.PAPER else (0, 0)
        if sum(score) > league.game_count:
            message = _("That makes %(sum)s games, but a match here has %(count)s.")
            raise Refused(message % {"sum": sum(score), "count": league.game_count})
        is_level = award not in (Award.FIRST, Award.SECOND) and score[0] == score[1]
        if not (fixture.is_knockout and is_level):
            goes_on = None
        elif award == Award.PAPER and goes_on is None:
            raise Refused(_("A knockout needs a winner. The score is level, so say who goes on."))
        paper = fixture.paper_first, fixture.paper_second
        if (award, score, goes_on) == (fixture.decision, paper, fixture.goes_on):
            raise Stale(_("The fixture has that result already."))
        awards.give(fixture, award, now, score=score, goes_on=goes_on)
        record(league, Act.DECIDE, by, now, reason, fixture=fixture, detail=_summary(fixture))
        draws.reconcile(league, now, after=fixture.matchday.number)


def undo(*, fixture: Fixture, by: User, reason: str, now: datetime) -> None:
    with as_organiser(fixture.league_id, by) as league:
        _lock_to_decide(league, fixture, by)
        if not fixture.decision:
            raise Stale(_("This fixture has no organiser's result to take back."))
        if (fixture.interrupted or not fixture.match_id) and has_withdrawn_team(fixture):
            raise Refused(_("One of these teams has withdrawn. Bring it back first."))
        awards.take_back(fixture, now)
        record(league, Act.UNDO, by, now, reason, fixture=fixture)
        # Its own matchday too, whose draw may have stood only for this result.
        draws.reconcile(league, now, after=fixture.matchday.number - 1)


def has_withdrawn_team(fixture: Fixture) -> bool:
    return bool(fixture.first.withdrawn_at or fixture.second.withdrawn_at)


def insist_on_impartiality(league: League, fixture: Fixture, by: User) -> None:
    """A club's only organiser may have to record their own result, but never in a dispute."""
    players = {player.pk for entry in (fixture.first, fixture.second) for player in entry.players}
    games = Game.objects.filter(match_entry__match__fixture=fixture)
    players |= set(Member.objects.filter(game__in=games).values_list("user", flat=True))
    if by.pk not in players:
        return
    if league.organisers().filter(is_active=True).exclude(pk__in=players).exists():
        raise Refused(_("You play in this fixture, so another organiser must do that."))
    if Case.objects.open().of_games(games).exists():
        raise Refused(_("You play in this fixture, and it has an open case. Wait for the ruling."))


def _lock_to_decide(league: League, fixture: Fixture, by: User) -> None:
    lock_fixture(fixture)
    if fixture.is_redrawn:
        raise Stale(_("This fixture's matchday has been redrawn, so it no longer counts."))
    insist_on_impartiality(league, fixture, by)


def _summary(fixture: Fixture) -> str:
    summaries: dict[str, str] = {
        Award.FIRST: _("Walkover to the first side"),
        Award.SECOND: _("Walkover to the second side"),
        Award.DOUBLE_FORFEIT: _("Double forfeit"),
        Award.VOID: _("Void"),
        Award.PAPER: _("%(first)s to %(second)s on paper")
        % {"first": fixture.paper_first, "second": fixture.paper_second},
    }
    if fixture.goes_on is None:
        return summaries[fixture.decision]
    choice = (_("the first side goes on"), _("the second side goes on"))[fixture.goes_on]
    return f"{summaries[fixture.decision]}: {choice}"
