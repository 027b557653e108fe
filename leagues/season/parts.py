"""What a league adds to the turn page: its name, and the closing date."""

from collections.abc import Iterator

from accounts.models import User
from games.hooks import Part
from games.models import Side
from leagues.matches.starting import ORIGIN
from leagues.models import Fixture
from leagues.season.closing import allow_for_replays


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    game = side.game
    if not (game.origin == ORIGIN and game.calendar_id):
        return
    fixtures = Fixture.objects.select_related("league__calendar", "matchday")
    if fixture := fixtures.filter(match__entries__game=game).first():
        if game.by_hand or game.is_replay:
            allow_for_replays([fixture], fixture.league.timetable)
        yield Part(
            "top", "leagues/season/turn_part.html", {"fixture": fixture, "over": game.is_over}
        )
