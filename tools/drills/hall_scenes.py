"""What a spectator sees of a league with stages: before its knockout, during it and after."""

from datetime import datetime

from django.urls import reverse

from accounts.models import User
from leagues.models import Fixture, League
from leagues.season import decisions, league_settings
from ops.demo.people import sign_up
from tools.drills.crawl import Visitor
from tools.release_fixture.cup import cup_awaiting_qualifiers, start_the_finals

PAGES = ("public_table", "public_bracket", "public_cross", "public_projector")


def spectator(now: datetime) -> Visitor:
    organiser = sign_up("ms-hall", "", now).user
    players = [sign_up(name, "", now).user for name in ("wilf", "xena", "yara", "zed")]
    cups = {
        moment: cup_awaiting_qualifiers(f"Hall cup, {moment}", organiser, players, now)
        for moment in ("before", "during", "after")
    }
    start_the_finals(cups["during"], organiser, now)
    start_the_finals(cups["after"], organiser, now)
    _play_out(cups["after"], organiser, now)
    paths = [path for cup in cups.values() for path in _public_pages(cup, organiser, now)]
    return Visitor("spectator", None, paths)


def _play_out(cup: League, organiser: User, now: datetime) -> None:
    while fixture := cup.fixtures.unsettled().first():
        decisions.decide(
            fixture=fixture, award=Fixture.Award.FIRST, by=organiser, reason="", now=now
        )


def _public_pages(cup: League, organiser: User, now: datetime) -> list[str]:
    league_settings.set_link(league=cup, link="public", on=True, by=organiser, now=now)
    cup.refresh_from_db()
    paths = [reverse(f"leagues:{page}", args=[cup.public_token]) for page in PAGES]
    return [f"{paths[0]}?find=a", *paths]
