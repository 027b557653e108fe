"""Finding someone to hear a report, since no fallback settles one."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from disputes.models import Case, Kind
from disputes.referees import called_to_rule, without_a_referee
from disputes.services import notices
from games.models import Game
from games.services.pages import refresh_pages


def find_referees(case: Case, now: datetime) -> None:
    """Its organisation's staff, or else the site's. With none, administrators must appoint."""
    game = case.game
    case.organisation_id = (
        game.organisation_id if called_to_rule(game, game.organisation_id) else None
    )
    case.is_unheard = not called_to_rule(game, case.organisation_id)
    case.save(update_fields=["organisation", "is_unheard"])
    if case.is_unheard:
        notices.ask_for_a_referee(case, now)


def follow_referees(now: datetime) -> None:
    """The worker's job, for when the last referee has gone or a new one has come."""
    reports = Case.objects.open().filter(kind=Kind.REPORT)
    lost = Q(without_a_referee(), is_unheard=False)
    for pk, game_id in reports.filter(lost | Q(is_unheard=True)).values_list("pk", "game"):
        seen = Case.objects.get(pk=pk)
        organisations = {seen.game.organisation_id, None}
        if seen.is_unheard and not any(
            called_to_rule(seen.game, organisation) for organisation in organisations
        ):
            continue
        with transaction.atomic():
            game = Game.objects.lock(game_id)
            for case in game.cases.open().filter(pk=pk):
                find_referees(case, now)
                notices.call_referees(case, now)
                refresh_pages(*game.sides, in_private=True)
