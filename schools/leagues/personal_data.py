"""What leagues between schools hold on a person, for "download my data" and erasure."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from accounts.models import User
from leagues.models import LogLine
from schools.access import pupil_of
from schools.leagues import invitation_mail
from schools.models import Announcement, LeagueInvitation, Pupil


def export(user: User) -> dict[str, Any]:
    if user.is_pupil:
        return {}
    invitations = LeagueInvitation.objects.select_related("league", "school")
    return {
        "league_invitations_received": list(map(_exported, invitations.addressed_to(user))),
        "league_invitations_sent": list(map(_exported, invitations.filter(sent_by=user))),
        "league_announcements": [
            {"league": each.league.name, "at": each.at.isoformat(), "text": each.text}
            for each in Announcement.objects.filter(by=user).select_related("league")
        ],
    }


def erase(user: User, now: datetime) -> None:
    if pupil := pupil_of(user):
        _erase_from_logs(pupil)
        _erase_from_announcements(pupil)
        return
    received = LeagueInvitation.objects.addressed_to(user)
    sent = LeagueInvitation.objects.filter(sent_by=user)
    invitation_mail.withdraw([*received, *sent], now)  # A letter gives its sender's address.
    received.delete()
    sent.update(sent_by=None)
    Announcement.objects.filter(by=user).delete()


def _exported(invitation: LeagueInvitation) -> dict[str, Any]:
    return {
        "league": invitation.league.name,
        "name": invitation.name or invitation.label,
        "email": invitation.email,
        "state": invitation.state,
        "sent_at": invitation.sent_at and invitation.sent_at.isoformat(),
    }


def _erase_from_logs(pupil: Pupil) -> None:
    """A teacher's reason may have named the child, in full or in part."""
    pattern = _any_of([pupil.user.username, *_parts_of(pupil)], re.IGNORECASE)
    lines = LogLine.objects.filter(league__schools=pupil.school.organisation_id)
    for line in lines.exclude(reason=""):
        if pattern.search(line.reason):
            line.reason = pattern.sub("…", line.reason)
            line.save(update_fields=["reason"])


def _erase_from_announcements(pupil: Pupil) -> None:
    """Only the child's own teachers can have meant them by part of a name, such as "May"."""
    in_full = _any_of([pupil.user.username, pupil.name], re.IGNORECASE)
    in_part = _any_of([pupil.user.username, *_parts_of(pupil)])
    teachers = set(pupil.school.teachers.values_list("pk", flat=True))
    for each in Announcement.objects.filter(league__schools=pupil.school.organisation_id):
        text = in_full.sub("…", each.text)
        if each.by_id in teachers:
            text = in_part.sub("…", text)
        if text != each.text:
            Announcement.objects.filter(pk=each.pk).update(text=text)


def _parts_of(pupil: Pupil) -> list[str]:
    return re.findall(r"\w{2,}", pupil.name)


def _any_of(names: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(map(re.escape, names))})\b", flags)
