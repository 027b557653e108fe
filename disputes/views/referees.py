"""The queue and the case page. They need no staff status, since teachers use them too."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import gate
from accounts.access import SignedInRequest, no_pupils
from accounts.models import User
from core.errors import Refused, Stale
from core.http import number_named
from disputes import evidence, wording
from disputes.models import Case, CaseQuerySet
from disputes.models.rulings import REASON_LIMIT
from disputes.referees import is_referee, may_referee, plays_in
from disputes.rules import Decision
from disputes.services import fallback, refereeing
from disputes.services.texts import may_type_a_reason
from disputes.summaries import summary_of
from games.wording.options import describe_options
from games.wording.sides import side_names

CASES_PER_PAGE = 30
LONGEST_SEARCH = 60


@no_pupils
@never_cache
@require_safe
def queue(request: SignedInRequest) -> HttpResponse:
    if not is_referee(request.user):
        raise PermissionDenied(_("This page is for referees."))
    cases = Case.objects.heard_by(request.user)
    shows_closed = request.GET.get("show") == "closed"
    listed = cases.exclude(closed_at=None).order_by("-closed_at") if shows_closed else cases.open()
    if sought := request.GET.get("q", "").strip()[:LONGEST_SEARCH]:
        listed = cases.matching(sought).order_by("-pk")
    page = Paginator(listed.with_sides().prefetch_related("rulings"), CASES_PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {
        "page": page,
        "rows": [(case, case.side_names(request.user)) for case in page],
        "shows_closed": shows_closed,
        "some_are_shut": gate.shut_to(request.user).exists(),
        "proven": cases.proven().count(),
        "sought": sought,
        "longest_search": LONGEST_SEARCH,
    }
    return render(request, "disputes/queue.html", context)


@no_pupils
@require_POST
def rule_on_proven(request: SignedInRequest) -> HttpResponse:
    if not is_referee(request.user):
        raise PermissionDenied(_("This page is for referees."))
    give_standard_rulings(request, request.user, Case.objects.all())
    return redirect("disputes:queue")


def give_standard_rulings(request: HttpRequest, referee: User, cases: CaseQuerySet) -> None:
    """Rule on the proven miscounts among these cases, and say how many there were."""
    ruled = refereeing.rule_on_proven_miscounts(cases=cases, referee=referee, now=timezone.now())
    if left := cases.heard_by(referee).proven().count():
        text = ngettext(
            "%(n)s case needs a closer look. Please open it.",
            "%(n)s cases need a closer look. Please open them.",
            left,
        )
        messages.warning(request, text % {"n": left})
    if not ruled:
        if not left:
            messages.info(request, _("There was no proven miscount to rule on."))
        return
    text = ngettext(
        "You gave the standard ruling in %(n)s case.",
        "You gave the standard ruling in %(n)s cases.",
        ruled,
    )
    messages.success(request, text % {"n": ruled})


@no_pupils
@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def case(request: SignedInRequest, case_id: int) -> HttpResponse:
    found = _case_for(request.user, case_id)
    if request.method != "POST":
        return _show(request, found)
    # Every answer to a post shows the evidence, so every post goes through the log.
    refereeing.open_evidence(case=found, referee=request.user, now=timezone.now())
    if "decision" in request.POST:
        try:
            _rule(request, case_id)
        except Refused as refusal:
            if not (isinstance(refusal, Stale) and _is_second_click(request, found)):
                return _show(request, _case_for(request.user, case_id), refusal.message)
        messages.success(request, _("Your ruling is made, and both sides can see it."))
    return redirect(found)


def _case_for(user: User, case_id: int) -> Case:
    found = get_object_or_404(Case.objects.select_related("game"), pk=case_id)
    if plays_in(user, found.game):
        raise PermissionDenied(_("You play in this game, so you cannot see or rule on its case."))
    if not may_referee(user, found.game, found.organisation_id):
        gate.require_open(user, found.organisation_id)
        raise Http404
    return found


def _is_second_click(request: SignedInRequest, case: Case) -> bool:
    latest = case.rulings.last()
    asked = (request.user.pk, request.POST["decision"])
    return latest is not None and (latest.made_by_id, latest.decision) == asked


def _rule(request: SignedInRequest, case_id: int) -> None:
    post, now = request.POST, timezone.now()
    try:
        decision = Decision(post.get("decision", ""))
    except ValueError:
        raise Refused(_("That is not a ruling. Choose one from the list.")) from None
    make: Callable[..., object] = refereeing.rule
    if "overturns" in post:
        make = partial(refereeing.overturn, result_id=number_named(post, "overturns"))
    make(
        case_id=case_id,
        referee=request.user,
        decision=decision,
        reason=post.get("reason", ""),
        previewed=post.get("previewed", ""),
        now=now,
    )


def _show(request: SignedInRequest, case: Case, refusal: str = "") -> HttpResponse:
    game, referee = case.game, request.user
    names = side_names(game, referee)
    outcome = game.held_result.outcome if game.held_result else game.outcome
    decisions = refereeing.decisions_open_to(referee, case)
    context = {
        "case": summary_of(case, names),
        "names": names,
        "agreed_rules": describe_options(game.options),
        "result": outcome and wording.result_in_words(outcome, names),
        "final_result_id": game.result_id,
        "falls_due_at": case.is_open and case.is_dispute and fallback.falls_due_at(case),
        "other_cases": game.cases.heard_by(referee).exclude(pk=case.pk),
        "next_case": Case.objects.heard_by(referee).open().exclude(pk=case.pk).first(),
        "viewings": case.viewings.select_related("referee"),
        "refusal": refusal,
    }
    if refereeing.has_evidence_open(case, referee, timezone.now()):
        typed = request.POST if request.POST.get("decision") in decisions else {}
        context |= {
            "exhibits": evidence.exhibits(case, names),
            # A teacher's screen may be on the classroom wall.
            "masks_secrets": game.organisation_id is not None,
            "choices": [
                evidence.choice(case, decision, names, timezone.now()) for decision in decisions
            ],
            "selected": typed.get("decision") or (decisions[0] if case.is_open else None),
            "typed": typed,
            "types_reason": may_type_a_reason(game, referee),
            "reason_limit": REASON_LIMIT,
        }
    return render(request, "disputes/case.html", context)
