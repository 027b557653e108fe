"""The worker's ruling on a dispute that nobody else will settle."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from disputes import reasons
from disputes.models import Authority, Case
from disputes.referees import called_to_rule, without_a_referee
from disputes.rules import Decision
from disputes.services.settling import lock_case, settle
from games.rules import OpenDays, deadline

logger = logging.getLogger(__name__)

LONGEST_WAIT = timedelta(days=3)
# Open days are counted on the wall clock, so a change of clocks can shorten them.
CLOCK_CHANGE = timedelta(hours=2)


def falls_due_at(case: Case) -> datetime:
    calendar = case.game.calendar
    return deadline(case.opened_at, LONGEST_WAIT, calendar.open_days() if calendar else OpenDays())


def rule_on_neglected_disputes(now: datetime) -> None:
    """Workers may overlap."""
    for case in _perhaps_neglected(now):
        try:
            if _grounds(case, now):
                _rule_by_default(case.pk, now)
        except Exception:
            logger.exception("Could not settle case %s", case.pk)


def _perhaps_neglected(now: datetime) -> list[Case]:
    """One query, however many disputes are waiting in good hands."""
    has_waited = Q(opened_at__lte=now - LONGEST_WAIT + CLOCK_CHANGE)
    disputes = Case.objects.open().disputes().select_related("game__calendar")
    return list(disputes.filter(has_waited | without_a_referee()))


def _grounds(case: Case, now: datetime) -> Authority | None:
    if falls_due_at(case) <= now:
        return Authority.LONG_WAIT
    return None if called_to_rule(case.game, case.organisation_id) else Authority.NO_REFEREE


@transaction.atomic
def _rule_by_default(case_id: int, now: datetime) -> None:
    case = lock_case(case_id)
    if case.is_open and (authority := _grounds(case, now)):
        decision = Decision.STANDARD if case.has_miscount else Decision.DISMISS
        reason = reasons.usual_reason(case, decision)
        settle(case, decision, authority=authority, by=None, reason=reason, now=now)
