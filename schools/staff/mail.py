"""Inviting a colleague. The school's name is free text, so the mail leaves it out."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _

from core import limits
from notifications import letters, outbox
from notifications.models import OutgoingMail
from schools.invitees import refresh_pages_at
from schools.models import Invitation

INVITED = "teacher_invitation"
MAIL_TO_AN_ADDRESS = limits.Limit("invitations to an address", 3, limits.DAY)


def send_invitation(invitation: Invitation, to: str, now: datetime) -> None:
    write = partial(_letter, invitation)
    outbox.enqueue_letter(kind=INVITED, key=key_of(invitation), to=to, write=write, now=now)
    refresh_pages_at([to])


def _letter(invitation: Invitation) -> letters.Letter:
    name = invitation.invited_by.display_name
    return letters.write(
        "schools/mail/invitation",
        {"name": name, "url": letters.absolute_url(invitation.get_absolute_url())},
        subject=_("%(name)s invites you to teach with Bulls and Cows") % {"name": name},
    )


def withdraw_invitations(invitations: Iterable[Invitation], now: datetime) -> None:
    keys = [key_of(invitation) for invitation in invitations]
    refresh_pages_at(OutgoingMail.objects.filter(key__in=keys).values_list("to", flat=True))
    outbox.withdraw(keys, now=now)


def key_of(invitation: Invitation) -> str:
    return f"{INVITED}:{invitation.pk}"
