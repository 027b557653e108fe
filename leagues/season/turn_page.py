"""What a league adds to the turn page, and to the preview of a ruling."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from games.hooks import Part
from games.models import Game, Side
from leagues.matches.starting import ORIGIN
from leagues.matches.wording import remarks
from leagues.models import Fixture
from leagues.results import result_of
from notifications.times import moment_in_words


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    game = side.game
    if (fixture := _fixture_of(game)) and fixture.match:
        # A longer match says these beside its score.
        is_lone = game.is_over and fixture.match.length == 1
        notes = (
            remarks(result_of(fixture.match), game.match_entry.party_in(side.seat))
            if is_lone
            else []
        )
        context = {"fixture": fixture, "over": game.is_over, "remarks": notes}
        yield Part("top", "leagues/season/turn_part.html", context)


def facts_for_a_referee(game: Game, names: Sequence[str]) -> dict[str, str]:
    if not (fixture := _fixture_of(game)):
        return {}
    facts = {_("The season"): str(fixture.league.get_state_display()).lower()}
    if fixture.closes_at:
        facts[_("The closing date")] = moment_in_words(fixture.closes_at)
    if fixture.is_knockout and fixture.match:
        tie = result_of(fixture.match).tie
        winner = names[game.match_entry.seat_of(tie[0])] if tie else _("not decided")
        facts[_("The winner of the knockout tie")] = winner
    return facts


def _fixture_of(game: Game) -> Fixture | None:
    if not (game.origin == ORIGIN and game.calendar_id):
        return None
    fixtures = Fixture.objects.select_related("league", "matchday", "match")
    return fixtures.filter(match__entries__game=game).first()
