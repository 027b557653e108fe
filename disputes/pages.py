"""Telling referees' home pages that their count of cases has changed."""

from accounts.models import User
from accounts.topics import affairs_of
from core.live.changes import announce
from disputes.models import Case
from disputes.referees import called_to_rule


def refresh_referees_pages(case: Case) -> None:
    superusers = User.objects.filter(is_superuser=True).exclude(
        pk__in=[member.user_id for member in case.game.members]
    )
    readers = [*called_to_rule(case.game, case.organisation_id), *superusers]
    announce(*(affairs_of(reader.pk) for reader in readers))
