"""How often something may be tried. The counts are rows, so that every process shares them.

A count that cannot be written raises the database's own error, which is no refusal.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import wraps
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil
from typing import Any

from allauth.account.adapter import get_adapter
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from core.http import View
from core.models import Tally

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
IPV6_SITE_PREFIX = 48  # One customer is given this much, and can move about in it at will.


class TooManyTries(Exception):
    def __init__(self, wait: timedelta) -> None:
        self.wait = wait

    @property
    def advice(self) -> str:
        if self.wait <= HOUR:
            count = ceil(self.wait / MINUTE)
            text = ngettext(
                "Try again in %(count)d minute.", "Try again in %(count)d minutes.", count
            )
        else:
            count = ceil(self.wait / HOUR)
            text = ngettext("Try again in %(count)d hour.", "Try again in %(count)d hours.", count)
        return text % {"count": count}


@dataclass(frozen=True)
class Limit:
    """So many tries in a period, which starts with the first of them."""

    name: str
    most: int
    period: timedelta

    def on(self, *whom: object) -> "Allowance":
        # A keyed digest, so that the table holds no name, address or mistyped password.
        key = salted_hmac("core.limits", ascii((self.name, whom)), algorithm="sha256")
        return Allowance(self, key.hexdigest())


@dataclass(frozen=True)
class Allowance:
    """What a limit gives to one person, address or network."""

    limit: Limit
    key: str


@transaction.atomic
def spend(*allowances: Allowance, now: datetime) -> None:
    """Count one try against them all, or count none and raise `TooManyTries`."""
    for allowance in sorted(allowances, key=lambda each: each.key):  # One order of locks.
        ends_at = now + allowance.limit.period
        tally, _ = Tally.objects.select_for_update().get_or_create(
            key=allowance.key, defaults={"ends_at": ends_at}
        )
        if tally.ends_at <= now or not tally.tries:
            tally.tries, tally.ends_at = 0, ends_at
        if tally.tries >= allowance.limit.most:
            raise TooManyTries(tally.ends_at - now)
        tally.tries += 1
        tally.save()


def try_to_spend(*allowances: Allowance, now: datetime) -> bool:
    try:
        spend(*allowances, now=now)
    except TooManyTries:
        return False
    return True


def check(allowance: Allowance, now: datetime) -> None:
    """Raise `TooManyTries` if it is used up, and count nothing."""
    used_up = Tally.objects.filter(tries__gte=allowance.limit.most, ends_at__gt=now)
    if tally := used_up.filter(key=allowance.key).first():
        raise TooManyTries(tally.ends_at - now)


def refund(*allowances: Allowance) -> None:
    """For a guess that proved right. It was counted first, so that a burst cannot slip through."""
    for allowance in allowances:
        Tally.objects.filter(key=allowance.key, tries__gt=0).update(tries=F("tries") - 1)


def forget(*allowances: Allowance) -> None:
    for allowance in allowances:
        Tally.objects.filter(key=allowance.key).delete()


def network_of(request: HttpRequest) -> str:
    """Where a request comes from. A whole school shares one."""
    address = ip_address(get_adapter().get_client_ip(request))
    if not isinstance(address, IPv6Address):
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), IPV6_SITE_PREFIX), strict=False))


def posts_limited(
    *limits: Limit, by: Callable[[HttpRequest], object] = network_of
) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            try:
                if request.method not in ("GET", "HEAD"):
                    spend(*(limit.on(by(request)) for limit in limits), now=timezone.now())
            except TooManyTries as refusal:
                return render(request, "429.html", {"advice": refusal.advice}, status=429)
            return view(request, *args, **kwargs)

        return limited

    return decorate


def prune_ended(now: datetime) -> None:
    ended = Tally.objects.filter(ends_at__lt=now)
    if not ended.exists():  # Even a delete that finds nothing would take SQLite's write lock.
        return
    with transaction.atomic():
        # Waiting for a row that is being counted could deadlock.
        Tally.objects.filter(pk__in=ended.select_for_update(skip_locked=True)).delete()
