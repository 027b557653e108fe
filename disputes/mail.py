"""Mail about cases, written when it is sent. It carries no evidence and nothing a player typed."""

from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from disputes import hooks, wording
from disputes.models import Case, Ruling
from disputes.referees import may_referee
from disputes.rules import Decision
from disputes.services.fallback import falls_due_at
from disputes.summaries import ruling_summary, summary_of
from games.mail import reader_of
from games.mail.asks import ask_of
from games.mail.digest import is_playing_day
from games.mail.results import result_notes
from games.mail.threads import write_in_thread
from games.models import Side
from games.pictures import picture_of
from games.wording import status
from games.wording.codes import code_in_words
from games.wording.sides import side_names
from notifications import letters
from notifications.hooks import DigestItem
from notifications.models import OutgoingMail


def compose_opened(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    case = Case.objects.open().filter(pk=mail.payload["case"]).first()
    side = case and case.game.side_of(reader_of(mail))
    if not (case and side):
        return None
    context = {
        "case": summary_of(case, side_names(case.game, None), side),
        "url": letters.absolute_url(_players_path(case)),
    }
    return write_in_thread(case.game, "disputes/mail/opened", context)


def compose_ruled(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    ruling = Ruling.objects.get(pk=mail.payload["ruling"])
    case, game = ruling.case, ruling.case.game
    side = game.side_of(reader_of(mail))
    # The ruling that replaced it has mail of its own.
    if not side or (ruling.is_replaced and game.is_over):
        return None
    names = side_names(game, None)
    picture = picture_of(side, reader_of(mail), now)
    context = {
        "what": wording.what_happened(case, names),
        "ruling": ruling_summary(ruling, names, name_the_referee=not game.presets_only),
        "status": status.status(picture) if picture.finish or picture.mine.owes else "",
        "notes": result_notes(side) if picture.finish else [],
        "deadline": picture.mine.deadline,
        "to_count": code_in_words(picture.to_count.guess, game.space) if picture.to_count else "",
        "replay_url": ruling.decision == Decision.REPLAY
        and letters.absolute_url(game.follower.get_absolute_url()),
    }
    return write_in_thread(game, "disputes/mail/ruled", context, ask_of(side, reader_of(mail)))


def compose_waiting(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    case = Case.objects.open().filter(pk=mail.payload["case"]).first()
    if not (case and may_referee(reader_of(mail), case.game, case.organisation_id)):
        return None
    if _is_told_elsewhere(case):
        return None
    first, second = names = side_names(case.game, None)
    values = {"number": case.pk, "first": first, "second": second}
    return letters.write(
        "disputes/mail/waiting",
        {
            "what": wording.what_happened(case, names),
            "falls_due_at": case.is_dispute and falls_due_at(case),
            "url": letters.absolute_url(case.get_absolute_url()),
        },
        subject=_("Case %(number)s needs a ruling: %(first)s v %(second)s") % values,
        thread=f"case-{case.pk}",
    )


def compose_unheard(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    if not Case.objects.open().filter(pk=mail.payload["case"], is_unheard=True).exists():
        return None
    context = {"url": letters.absolute_url(reverse("admin:accounts_user_changelist"))}
    return letters.write("disputes/mail/unheard", context, subject=_("A report needs a referee"))


def players_digest_items(user: User, now: datetime) -> list[DigestItem]:
    games = Side.objects.played_by(user).values("game")
    return [
        DigestItem(
            title=wording.what_happened(case, case.side_names(None)),
            detail=wording.what_happens_next(case),
            path=_players_path(case),
            happened_at=case.opened_at,
        )
        for case in Case.objects.open().filter(game__in=games).exclude(opened_by=user).with_sides()
    ]


def referees_digest_items(user: User, now: datetime) -> list[DigestItem]:
    cases = Case.objects.heard_by(user).open().select_related("game__calendar")
    waiting = sum(is_playing_day(case.game, now) for case in cases)
    if not waiting:
        return []
    detail = ngettext("%(n)s case is waiting.", "%(n)s cases are waiting.", waiting)
    return [DigestItem(_("Cases to rule on"), detail % {"n": waiting}, reverse("disputes:queue"))]


def _is_told_elsewhere(case: Case) -> bool:
    return any(tells(case) for tells in hooks.told_elsewhere)


def _players_path(case: Case) -> str:
    return reverse("games:game" if case.is_dispute else "disputes:record", args=[case.game_id])
