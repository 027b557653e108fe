"""The pages of independent teams. A managed team has none."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, no_pupils, public
from accounts.models import User
from core.errors import Refused
from core.http import number_named
from core.refusals import refusal_as_message, refusal_on_form
from games.rules import Seat
from leagues.matches.wording import party_names, standing
from leagues.models import Departure, Match, Team, TeamInvitation
from leagues.models.teams import FEWEST_MEMBERS, MOST_MEMBERS
from leagues.results import result_of
from leagues.teams import joining, services
from leagues.teams.forms import InviteForm, NewTeamForm
from notifications.letters import absolute_url

MATCHES_PER_PAGE = 10


@no_pupils
def my_teams(request: SignedInRequest) -> HttpResponse:
    form = NewTeamForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on_form(form, "name"):
            name = form.cleaned_data["name"]
            return redirect(
                services.found_team(founder=request.user, name=name, now=timezone.now())
            )
    invitations = TeamInvitation.objects.filter(user=request.user, is_open=True)
    context = {
        "form": form,
        "teams": Team.objects.independent().of(request.user).with_members().order_by("name"),
        "invitations": invitations.select_related("team", "invited_by"),
    }
    return render(request, "leagues/teams/teams.html", context)


@no_pupils
@never_cache
def team(request: SignedInRequest, team_id: int) -> HttpResponse:
    team = _team_or_why_not(request.user, team_id)
    form = InviteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on_form(form, "username"):
            player = joining.invite(
                team=team,
                captain=request.user,
                username=form.cleaned_data["username"],
                now=timezone.now(),
            )
            messages.success(request, _("You invited %(name)s.") % {"name": player})
            return redirect(team)
    context = {"form": form, **_team_as_seen_by(request.user, team, request.GET.get("page"))}
    return render(request, "leagues/teams/team.html", context)


@no_pupils
@require_POST
def change(request: SignedInRequest, team_id: int, action: str) -> HttpResponse:
    team = _team_or_why_not(request.user, team_id)
    player_id = number_named(request.POST, "player")
    player = get_object_or_404(User, pk=player_id) if player_id else None
    with refusal_as_message(request):
        messages.success(request, _change(action, team, request.user, player))
        if action in ("leave", "decline"):
            return redirect("leagues:teams")
    return redirect(team)


@public
@never_cache
def join_by_link(request: HttpRequest, token: str) -> HttpResponse:
    user = request.user if request.user.is_authenticated else None
    if user and user.is_pupil:
        raise PermissionDenied(_("Your teacher makes the teams for school accounts."))
    team = Team.objects.independent().filter(join_token=token).first()
    if team and user and user in team.players:
        return redirect(team)
    if not team or request.method != "POST":
        status = 200 if team else 404
        return render(request, "leagues/teams/join.html", {"team": team}, status=status)
    if not user:
        return redirect_to_login(request.path)
    with refusal_as_message(request):
        joining.join(team=team, player=user, token=token, now=timezone.now())
        messages.success(request, _("You are in the team."))
        return redirect(team)
    return redirect(request.path)


def _team_or_why_not(viewer: User, team_id: int) -> Team:
    if team := Team.objects.independent().with_members().filter(pk=team_id).first():
        return team
    if Departure.objects.filter(user=viewer, team=team_id, team__managed_by="").exists():
        raise PermissionDenied(_("Everyone has left this team, so it has closed."))
    raise Http404


def _change(action: str, team: Team, user: User, player: User | None) -> str:
    """Make the change, and say what happened."""
    now = timezone.now()
    match action, player:
        case "join", _player:
            joining.join(team=team, player=user, now=now)
            return _("You are in the team.")
        case "decline", _player:
            joining.decline(team=team, player=user, now=now)
            return _("You declined the invitation.")
        case "leave", _player:
            services.leave(team=team, player=user, now=now)
            return _("You have left %(team)s.") % {"team": team}
        case "new-link", _player:
            services.change_link(team=team, captain=user)
            return _("The team has a new link. The old one no longer works.")
        case "spokesperson", _player:
            services.choose_spokesperson(team=team, captain=user, player=player)
            if player:
                return _("%(name)s now speaks for the team.") % {"name": player}
            return _("From the next game, you take it in turns to be spokesperson.")
        case "captain", User() as player:
            services.hand_over(team=team, captain=user, player=player)
            return _("%(name)s is now the captain.") % {"name": player}
        case "remove", User() as player:
            services.remove(team=team, captain=user, player=player, now=now)
            return _("They are out of the team. It has a new link, so the old one will not work.")
        case "uninvite", User() as player:
            joining.withdraw_invitation(team=team, captain=user, player=player)
            return _("The invitation is withdrawn.")
    raise Refused(_("That form did not arrive whole. Please try again."))


def _team_as_seen_by(viewer: User, team: Team, page_number: str | None) -> dict[str, Any]:
    players = team.players
    invited = [each.user for each in team.invitations.filter(is_open=True).select_related("user")]
    context = {
        "team": team,
        "players": players,
        "is_member": viewer in players,
        "is_captain": viewer.pk == team.captain_id,
        "is_invited": viewer in invited,
        "can_play": len(players) >= FEWEST_MEMBERS,
        "is_full": len(players) >= MOST_MEMBERS,
    }
    if viewer not in players:
        return context | {
            "my_teams": Team.objects.independent().filter(captain=viewer),
            "has_left": Departure.objects.filter(user=viewer, team=team).exists(),
        }
    matches = Match.objects.of(team).with_parties().order_by("-started_at", "pk")
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(page_number)
    return context | {
        "invited": invited,
        "declined": joining.lately_declined(team, timezone.now()),
        "link": absolute_url(reverse("leagues:join_team", args=[team.join_token])),
        "page": page,
        "matches": [_match_line(match, team, viewer) for match in page],
    }


def _match_line(match: Match, team: Team, viewer: User) -> dict[str, Any]:
    party = Seat(match.parties.index(team))
    return {
        "url": match.get_absolute_url(),
        "opponent": party_names(match, viewer)[party.other],
        "standing": standing(result_of(match), party),
        "is_live": match.is_provisional,
    }
