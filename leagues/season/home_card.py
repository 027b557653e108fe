"""The leagues that someone looks after, on their home page, with what each needs from them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import gate
from accounts.home_cards import Card
from accounts.models import User
from leagues.models import League
from leagues.season.needs import Need, needs_of
from leagues.season.to_do import to_do_list_for

MOST_SHOWN = 5  # Each costs a dozen queries.


@dataclass(frozen=True)
class Line:
    league: League
    url: str
    needs: list[Need]
    until: datetime | None = None


def leagues_card(user: User, now: datetime) -> Card | None:
    theirs = League.objects.looked_after_by(user).filter(~Q(state=League.State.CLOSED))
    open_to_them = theirs.exclude(organisation__in=gate.shut_to(user)).select_related("calendar")
    leagues = sorted(open_to_them.order_by("-created_at"), key=lambda league: league.is_draft)
    if not leagues:
        return None
    organisations = set(user.organisations.values_list("pk", flat=True))
    lines = [_line(league, user, organisations, now) for league in leagues[:MOST_SHOWN]]
    lines.sort(key=lambda line: not line.needs)
    return Card(
        "leagues/home_card.html",
        {"lines": lines, "others": len(leagues) - len(lines)},
        is_waiting=bool(lines[0].needs),
        until=min((line.until for line in lines if line.until), default=None),
    )


def _line(league: League, user: User, organisations: set[int], now: datetime) -> Line:
    organises = league.organisation_id in organisations
    if league.is_draft:
        has_entered = league.entries.filter(school__in=organisations).exists()
        needs = [] if organises or has_entered else [Need(_("enter your teams"))]
        return Line(league, league.get_absolute_url(), needs)
    dashboard = reverse("leagues:dashboard", args=[league.pk])
    if league.paused_at:
        return Line(league, dashboard, [])
    found = to_do_list_for(league, user, now, organises=organises, schools=organisations)
    needs = needs_of(league, found, now, organises=organises)
    if found.is_played_out:
        needs.append(Need(_("every fixture has a result, so you can close the season")))
    return Line(league, dashboard, needs, found.until)
