from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import SignedInRequest, no_pupils, public
from accounts.models import User
from accounts.topics import affairs_of
from core.http import is_htmx, number_named
from core.live import watches
from core.live.watches import Watch
from core.refusals import refusal_as_message, refusal_on_form
from leagues.models import Team
from lobby.challenges import mail, rematch, services, teams
from lobby.challenges.forms import (
    AcceptForm,
    ChallengeForm,
    TeamAcceptForm,
    TeamChallengeForm,
    TermsForm,
)
from lobby.challenges.last_terms import last_challenge_by
from lobby.challenges.wording import describe_challenge
from lobby.models import Challenge
from notifications.letters import absolute_url


@no_pupils
@never_cache
@sensitive_post_parameters()
def new_challenge(request: SignedInRequest) -> HttpResponse:
    last = rematch.find_rematch(request.GET.get("rematch", ""), request.user)
    is_sent = request.method == "POST"
    if last and not is_sent and (offer := rematch.standing_offer(last.game, timezone.now())):
        return redirect(offer)
    if last and last.team:
        return _new_team_challenge(request, last.team, last)
    if "team" in request.GET:
        team = get_object_or_404(
            teams.captained_by(request.user), pk=number_named(request.GET, "team")
        )
        return _new_team_challenge(request, team, None)
    form = ChallengeForm(**_form_arguments(request, last))
    if form.is_valid():
        with refusal_on_form(form, "opponent"):
            try:
                challenge = services.make_challenge(
                    challenger=request.user,
                    options=form.chosen_options(),
                    secret=form.cleaned_data["secret"],
                    first_move=form.cleaned_data["first_move"],
                    game_count=form.cleaned_data["game_count"],
                    invitee=form.invitee,
                    email=form.email,
                    rematch_of=last.game if last and form.invitee == last.opponent else None,
                    now=timezone.now(),
                )
            except rematch.AlreadyOffered as crossed:
                return _meet_offer(request, crossed.offer, form)
            return redirect(challenge)
    return render(request, "lobby/challenge.html", {"form": form, "is_rematch": bool(last)})


def _new_team_challenge(
    request: SignedInRequest, team: Team, last: rematch.Rematch | None
) -> HttpResponse:
    form = TeamChallengeForm(**_form_arguments(request, last))
    if form.is_valid():
        with refusal_on_form(form, "opponent"):
            try:
                challenge = services.make_team_challenge(
                    captain=request.user,
                    team=team,
                    options=form.chosen_options(),
                    first_move=form.cleaned_data["first_move"],
                    game_count=form.cleaned_data["game_count"],
                    presets_only=form.cleaned_data["presets_only"],
                    invited_team=form.invited_team,
                    rematch_of=last.game if last and form.invited_team == last.opponent else None,
                    now=timezone.now(),
                )
            except rematch.AlreadyOffered as crossed:
                return _meet_offer(request, crossed.offer, form)
            return redirect(challenge)
    context = {"form": form, "is_rematch": bool(last), "team": team.name}
    return render(request, "lobby/challenge.html", context)


def _meet_offer(request: SignedInRequest, offer: Challenge, form: TermsForm) -> HttpResponse:
    """Two offers of the same rematch are an agreement. Otherwise the first one stands."""
    if offer.game or offer.owner == request.user:
        text = _("This rematch was set up on another page, so what you chose there counts.")
        messages.info(request, text)
        return redirect(offer)
    secret = form.cleaned_data.get("secret", "")
    names = {"name": offer.sender}
    if not form.asks_for(offer):
        text = _("%(name)s offered a rematch first, with other rules. Read them, then answer.")
        messages.warning(request, text % names)
        # Kept only if they typed it, and it is a code under these rules too.
        typed = "pick" not in request.POST and request.POST.get("secret")
        fits = typed and AcceptForm({"secret": typed}, space=offer.space).is_valid()
        kept = _accept_form(None, offer, request.user)
        kept.initial = {"secret": typed} if fits else {}
        return _show_challenge(request, offer, request.user, kept)
    with refusal_as_message(request):
        game = services.accept(
            token=offer.token, player=request.user, secret=secret, now=timezone.now()
        )
        messages.success(request, _("%(name)s wanted a rematch too, so it has begun.") % names)
        return redirect(game)
    return redirect(offer)


def _form_arguments(request: SignedInRequest, last: rematch.Rematch | None) -> dict[str, Any]:
    if request.method == "POST":
        return {"data": request.POST}
    if last:
        return {"options": last.game.options, "initial": last.terms}
    initial: dict[str, Any] = {"opponent": request.GET.get("opponent", "")}
    if not (before := last_challenge_by(request.user, for_a_team="team" in request.GET)):
        return {"initial": initial}
    # The first move and a match's length are agreed with one opponent, so they are not kept.
    return {"options": before.options, "initial": initial | {"presets_only": before.presets_only}}


@public
@never_cache
@sensitive_post_parameters()
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    user = request.user if request.user.is_authenticated else None
    watch = watches.watch(request, affairs_of(user.pk)) if user else None
    challenge = get_object_or_404(
        Challenge, token=token, is_listed=False, challenger__is_pupil=False
    )
    if user and user.is_pupil:
        raise PermissionDenied(_("School accounts play the games that their teacher starts."))
    if user and challenge.game and challenge.game.side_of(user):
        return redirect(challenge.game)
    form = _accept_form(request.POST if request.method == "POST" else None, challenge, user)
    if form.is_bound and not user:
        return redirect_to_login(request.path)
    now = timezone.now()
    if user and form.is_valid():
        with refusal_on_form(form):
            return redirect(services.accept(token=token, player=user, now=now, **form.cleaned_data))
        challenge.refresh_from_db()
    return _show_challenge(request, challenge, user, form, watch)


def _show_challenge(
    request: HttpRequest,
    challenge: Challenge,
    user: User | None,
    form: AcceptForm | TeamAcceptForm,
    watch: Watch | None = None,
) -> HttpResponse:
    now = timezone.now()
    is_mine = user and user == challenge.owner
    context: dict[str, Any] = {
        "token": challenge.token,
        "is_mine": is_mine,
        "addressee": challenge.addressee if is_mine else "",
        "challenger": challenge.sender,
        "owner": challenge.owner,
        "their_players": challenge.team.players if challenge.team else [],
        "is_for_teams": bool(challenge.team),
        "terms": describe_challenge(challenge),
        "expires_at": challenge.expires_at,
        "closed_because": "" if challenge.is_open(now) else services.why_closed(challenge),
        "is_for_me": user and challenge.is_for(user),
        "can_decline": bool(challenge.addressee),
        "form": form,
    }
    if watch and is_mine and challenge.is_open(now):
        context |= {
            "has_bounced": bool(mail.bounced([challenge])),
            "secret": challenge.secret,
            "space": challenge.space,
            "link": absolute_url(challenge.get_absolute_url()),
            "watch": watch.until(challenge.expires_at),
        }
        return render(
            request, "lobby/waiting.html" + ("#link" if is_htmx(request) else ""), context
        )
    if is_htmx(request):  # The page on which they waited has had its answer.
        return HttpResponseClientRefresh()
    return render(request, "lobby/invitation.html", context)


def _accept_form(
    data: QueryDict | None, challenge: Challenge, user: User | None
) -> AcceptForm | TeamAcceptForm:
    if not challenge.team:
        return AcceptForm(data, space=challenge.space)
    mine = teams.captained_by(user) if user else Team.objects.none()
    if challenge.invited_team_id:
        mine = mine.filter(pk=challenge.invited_team_id)
    return TeamAcceptForm(data, teams=mine)


@no_pupils
@require_POST
def decline(request: SignedInRequest, token: str) -> HttpResponse:
    return _close(request, token, services.decline, _("You declined the challenge."))


@no_pupils
@require_POST
def cancel(request: SignedInRequest, token: str) -> HttpResponse:
    return _close(request, token, services.cancel, _("Your challenge is cancelled."))


def _close(
    request: SignedInRequest, token: str, service: Callable[..., None], done: str
) -> HttpResponse:
    challenge = get_object_or_404(Challenge, token=token, is_listed=False)
    with refusal_as_message(request):
        service(token=token, player=request.user, now=timezone.now())
        messages.success(request, done)
        return redirect("lobby:home")
    return redirect(challenge)
