from typing import Any

from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import public
from accounts.home_cards import cards_for
from accounts.models import User
from accounts.roles import roles_of
from accounts.topics import affairs_of
from core import sql
from core.http import is_htmx
from core.live import watches
from disputes.models import Case
from disputes.referees import is_referee
from games.models.options import VARIANT_NAMES
from leagues.models import TeamInvitation
from lobby.challenges import mail
from lobby.challenges.pending import pending_challenges
from lobby.game_lists import FINISHED_PER_PAGE, FinishedGames, GameListing, live_games
from lobby.models import Challenge
from schools.leagues.guest_schools import waiting_for
from schools.staff.invitations import invitations_to

OPEN_INVITATIONS = """
    SELECT * FROM leagues_teaminvitation WHERE user_id = %(user)s AND is_open ORDER BY id DESC
"""


@public
@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        # A list left open after signing out must not have the welcome page swapped into it.
        if is_htmx(request):
            return HttpResponseClientRefresh()
        return render(request, "lobby/welcome.html")
    user = request.user
    watch = watches.watch(request, affairs_of(user.pk))
    live = live_games(user)
    now = timezone.now()
    challenges = pending_challenges(user, now)
    bounced = mail.bounced(each for each in challenges if each.owner == user and each.is_open(now))
    offers = [_offer(challenge, user, challenge in bounced) for challenge in challenges]
    invitations = _team_invitations(user)
    pages: Paginator[GameListing] = Paginator(FinishedGames(user), FINISHED_PER_PAGE)  # type: ignore[arg-type]
    page = pages.get_page(request.GET.get("page"))
    cards = cards_for(user, roles_of(request), now)
    drawn = [(card, render_to_string(card.template, card.context, request)) for card in cards]
    context = {
        "first_cards": [html for card, html in drawn if card.is_waiting],
        "later_cards": [html for card, html in drawn if not card.is_waiting],
        "my_turn": [entry for entry in live if entry.is_my_turn],
        "waiting": [entry for entry in live if not entry.is_my_turn],
        "challenges": offers,
        "finished": page.object_list,
        "page": page,
        "invitations": invitations,
        "watch": watch.until(
            *(each.shown_until or each.expires_at for each in challenges),
            *(card.until for card in cards),
        ),
    }
    if not is_htmx(request) and is_referee(user):
        context |= {"is_referee": True, "open_cases": Case.objects.heard_by(user).open().count()}
    if not (is_htmx(request) or live):  # A newcomer's page. Regular players are spared the query.
        context["teaching_invitations"] = invitations_to(user, now)
        context["league_invitations"] = waiting_for(user, now)
    template = "lobby/home.html#update" if is_htmx(request) else "lobby/home.html"
    return render(request, template, context)


def _team_invitations(user: User) -> list[TeamInvitation]:
    invitations = sql.instances(TeamInvitation, OPEN_INVITATIONS, user=user.pk)
    # Mostly there are none, and then a prefetch costs nothing, where a join would.
    prefetch_related_objects(invitations, "team", "invited_by")
    return invitations


def _offer(challenge: Challenge, user: User, has_bounced: bool) -> dict[str, Any]:
    is_mine = challenge.owner == user
    return {
        "url": challenge.get_absolute_url(),
        "is_mine": is_mine,
        "is_declined": challenge.state == Challenge.State.DECLINED,
        "has_bounced": has_bounced,
        "name": challenge.addressee if is_mine else challenge.sender,
        "variant": VARIANT_NAMES[challenge.variant],
        "expires_at": challenge.expires_at,
    }
