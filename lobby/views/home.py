from typing import Any

from django.core.paginator import Paginator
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
from accounts.topics import affairs_of
from core.http import is_htmx
from core.live import watches
from games.models.options import VARIANT_NAMES
from lobby.challenges import mail
from lobby.challenges.pending import pending_challenges
from lobby.game_lists import FINISHED_PER_PAGE, FinishedGames, GameListing, live_games
from lobby.models import Challenge
from lobby.navigation import Navigation
from lobby.notices import notices_for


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
    notices = notices_for(user, now)
    navigation = Navigation.of(request)
    pages: Paginator[GameListing] = Paginator(FinishedGames(user), FINISHED_PER_PAGE)  # type: ignore[arg-type]
    page = pages.get_page(request.GET.get("page"))
    cards = cards_for(user, navigation.roles, now)
    drawn = [(card, render_to_string(card.template, card.context, request)) for card in cards]
    my_turn = [entry for entry in live if entry.is_my_turn]
    is_busy = (
        my_turn or any(card.is_waiting for card in cards) or (navigation.runs_things and cards)
    )
    context = {
        "has_nothing_to_do": not is_busy,
        "has_games": bool(live),
        "plays": bool(live or offers or page.object_list) or not navigation.runs_things,
        "first_cards": [html for card, html in drawn if card.is_waiting],
        "later_cards": [html for card, html in drawn if not card.is_waiting],
        "my_turn": my_turn,
        "waiting": [entry for entry in live if not entry.is_my_turn],
        "challenges": offers,
        "finished": page.object_list,
        "page": page,
        "notices": notices,
        "navigation": navigation,
        "watch": watch.until(
            *(each.shown_until or each.expires_at for each in challenges),
            *notices.expiries,
            *(card.until for card in cards),
        ),
    }
    template = "lobby/home.html#update" if is_htmx(request) else "lobby/home.html"
    return render(request, template, context)


def _offer(challenge: Challenge, user: User, has_bounced: bool) -> dict[str, Any]:
    is_mine = challenge.owner == user
    return {
        "url": challenge.get_absolute_url(),
        "is_mine": is_mine,
        "is_declined": challenge.state == Challenge.State.DECLINED,
        "is_listed": challenge.is_listed,
        "has_bounced": has_bounced,
        "name": challenge.addressee if is_mine else challenge.sender,
        "variant": VARIANT_NAMES[challenge.variant],
        "expires_at": challenge.expires_at,
    }
