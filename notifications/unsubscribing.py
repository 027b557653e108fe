"""Links that stop mail without signing in (RFC 8058).

A token is a letter for its kind, a number and a short signature. Django's own signed values are
too long: a header of 78 characters or more may be encoded, and mail programs then ignore it.
"""

from base64 import b32encode
from datetime import datetime

from django.conf import settings
from django.contrib.auth import get_user_model
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36

from notifications.letters import absolute_url
from notifications.models import Mailbox, Mode, Preference
from notifications.readers import Reader

USER, ADDRESS = "u", "a"
SIGNATURE_LENGTH = 14  # 70 bits.


def link_for_user(user: Reader) -> str:
    return _link(USER + int_to_base36(user.pk))


def link_for_address(address: str) -> str:
    mailbox, _ = Mailbox.objects.get_or_create(address=address.lower())
    return _link(ADDRESS + int_to_base36(mailbox.pk))


def subscription_for(token: str) -> Preference | Mailbox | None:
    """What a token may switch off, or None if it is not ours or its owner is gone."""
    name, signature = token[:-SIGNATURE_LENGTH], token[-SIGNATURE_LENGTH:]
    secrets = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    if not any(constant_time_compare(signature, _sign(name, secret)) for secret in secrets):
        return None
    pk = base36_to_int(name[1:])
    if name[0] == ADDRESS:
        return Mailbox.objects.filter(pk=pk).first()
    if not get_user_model().objects.filter(pk=pk, is_active=True).exists():
        return None
    return Preference(user_id=pk)


def unsubscribe(*, subscription: Preference | Mailbox, now: datetime) -> None:
    if isinstance(subscription, Mailbox):
        Mailbox.objects.filter(pk=subscription.pk).update(unsubscribed_at=now)
    else:
        Preference.objects.update_or_create(user_id=subscription.pk, defaults={"mode": Mode.NONE})


def _link(name: str) -> str:
    return absolute_url(reverse("unsubscribe", args=[name + _sign(name, settings.SECRET_KEY)]))


def _sign(name: str, secret: str | bytes) -> str:
    digest = salted_hmac("unsubscribe", name, secret, algorithm="sha256").digest()
    return b32encode(digest).decode().lower()[:SIGNATURE_LENGTH]
