"""What a referee does. Anyone else gets `PermissionDenied`."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from disputes import clues, reasons
from disputes.models import Authority, Case, CaseQuerySet, Ruling, Viewing
from disputes.previews import preview
from disputes.referees import may_referee
from disputes.rules import Decision, allowed_decisions
from disputes.rules.decisions import AWARD_OR_VOID
from disputes.services.settling import lock_case, settle
from disputes.services.texts import checked_reason
from games.models import Game
from games.wording.sides import side_names

EVIDENCE_STAYS_OPEN = timedelta(hours=1)


def open_evidence(*, case: Case, referee: User, now: datetime) -> None:
    _insist_on_referee(referee, case.game, case.organisation_id)
    if not has_evidence_open(case, referee, now):
        Viewing.objects.create(case=case, referee=referee, opened_at=now)


def has_evidence_open(case: Case, referee: User, now: datetime) -> bool:
    return case.viewings.filter(referee=referee, opened_at__gt=now - EVIDENCE_STAYS_OPEN).exists()


def decisions_open_to(referee: User, case: Case) -> tuple[Decision, ...]:
    if case.is_open:
        return allowed_decisions(is_dispute=case.is_dispute, has_miscount=case.has_miscount)
    return AWARD_OR_VOID if referee.is_superuser and case.game.is_over else ()


@transaction.atomic
def rule(
    *,
    case_id: int,
    referee: User,
    decision: Decision,
    now: datetime,
    reason: str | None = None,
    previewed: str = "",
) -> Ruling:
    """Rule on an open case. With no reason, the usual one is given.

    `previewed` is the stamp of the preview that the referee read.
    """
    case = lock_case(case_id)
    _insist_on_referee(referee, case.game, case.organisation_id)
    if not case.is_open:
        raise Stale(_("This case has been settled already, so your ruling was not made."))
    return _rule(case, referee, decision, reason, previewed, now)


@transaction.atomic
def overturn(
    *,
    case_id: int,
    referee: User,
    decision: Decision,
    reason: str,
    result_id: int,
    now: datetime,
    previewed: str = "",
) -> Ruling:
    """A superuser's further award or void. `result_id` names the result that it replaces."""
    case = lock_case(case_id)
    _insist_on_referee(referee, case.game, case.organisation_id)
    if not referee.is_superuser:
        raise PermissionDenied(_("Only a superuser can overturn a ruling."))
    if case.is_open or not case.game.is_over:
        raise Refused(_("A ruling can be overturned only once its game has finished."))
    if result_id != case.game.result_id:
        raise Stale(_("The result has changed since you looked, so your ruling was not made."))
    return _rule(case, referee, decision, reason, previewed, now)


def rule_on_proven_miscounts(*, cases: CaseQuerySet, referee: User, now: datetime) -> int:
    """Give the standard ruling wherever it applies and this referee may. Returns how many.

    One that would strike a crack is left, since nobody should make that without its preview.
    """
    ruled = 0
    for case in list(cases.heard_by(referee).proven()):
        if clues.cracks_to_be_struck(case.game):
            continue
        with suppress(Stale):
            rule(case_id=case.pk, referee=referee, decision=Decision.STANDARD, now=now)
            ruled += 1
    return ruled


def _rule(
    case: Case, referee: User, decision: Decision, reason: str | None, previewed: str, now: datetime
) -> Ruling:
    if decision not in decisions_open_to(referee, case):
        raise Refused(_("That ruling cannot be made in this case. Choose one from the list."))
    names = side_names(case.game, referee)
    if previewed and previewed != preview(case.pk, decision, names, now).stamp:
        raise Stale(
            _("Things have changed since you looked, so your ruling was not made. Read it again.")
        )
    usual = reasons.usual_reason(case, decision)
    reason = usual if reason in (None, usual) else checked_reason(case.game, referee, reason or "")
    return settle(case, decision, authority=Authority.REFEREE, by=referee, reason=reason, now=now)


def _insist_on_referee(user: User, game: Game, organisation_id: int | None) -> None:
    if not may_referee(user, game, organisation_id):
        raise PermissionDenied(_("Only a referee who does not play in this game can rule on it."))
