"""Making a school, and changing who teaches there."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import erasure, gate
from accounts.models import User
from core.errors import Refused
from games.models import Calendar, Organisation
from games.services.pages import refresh_pages_of_staff
from leagues.models import League
from leagues.setup.drafts import SCHOOL_WEEK
from schools.access import require_lead
from schools.leagues import league_hooks as leagues
from schools.leagues import leaving
from schools.models import Act, Import, Invitation, PastYear, Retention, School, SchoolClass
from schools.records import log
from schools.staff import mail

INVITATION_LASTS = timedelta(days=7)
MOST_SCHOOLS = 20
MOST_INVITATIONS = 20


@transaction.atomic
def create_school(*, teacher: User, name: str, time_zone: str, now: datetime) -> School:
    gate.require_address(teacher)
    User.objects.select_for_update(no_key=True).get(pk=teacher.pk)
    if teacher.schools.count() >= MOST_SCHOOLS:
        raise Refused(_("You teach at %(n)s schools. Leave one first.") % {"n": MOST_SCHOOLS})
    school = School.objects.create(
        name=name,
        calendar=Calendar.objects.create(time_zone=time_zone, weekdays=SCHOOL_WEEK),
        organisation=Organisation.objects.create(),
    )
    add_teacher(school, teacher, is_lead=True)
    log.record(school, Act.CREATE, teacher, now)
    return school


@transaction.atomic
def invite(*, school: School, by: User, now: datetime, email: str = "") -> Invitation:
    school.lock()
    require_lead(school, by)
    school.invitations.filter(expires_at__lte=now).delete()
    if school.invitations.count() >= MOST_INVITATIONS:
        raise Refused(
            _("There are %(n)s unused links. Cancel one first.") % {"n": MOST_INVITATIONS}
        )
    invitation = school.invitations.create(invited_by=by, expires_at=now + INVITATION_LASTS)
    log.record(school, Act.INVITE, by, now)
    if email:
        mail.send_invitation(invitation, email, now)
    return invitation


@transaction.atomic
def cancel_invitation(*, invitation: Invitation, now: datetime) -> None:
    mail.withdraw_invitations([invitation], now)
    invitation.delete()


@transaction.atomic
def accept_invitation(*, invitation: Invitation, teacher: User, now: datetime) -> None:
    gate.require_address(teacher)
    school = invitation.school
    school.lock()
    if school.teachers.contains(teacher):
        return
    used, _kinds = school.invitations.filter(pk=invitation.pk, expires_at__gt=now).delete()
    if not used:
        raise Refused(_("That link has been used or is too old. Ask for a new one."))
    add_teacher(school, teacher)
    log.record(school, Act.JOIN, teacher, now)


def is_last_teacher(school: School, teacher: User) -> bool:
    return not school.teachers.filter(is_active=True).exclude(pk=teacher.pk).exists()


def is_last_lead(school: School, teacher: User) -> bool:
    leads = school.posts.filter(user=teacher, is_lead=True).exists()
    return leads and not school.leads().exclude(pk=teacher.pk).exists()


@transaction.atomic
def set_role(*, school: School, teacher: User, is_lead: bool, by: User, now: datetime) -> None:
    school.lock()
    require_lead(school, by)
    post = school.posts.filter(user=teacher).first()
    if not post:
        raise Refused(_("%(name)s no longer teaches here.") % {"name": teacher})
    if post.is_lead == is_lead:
        return
    if not is_lead:
        _keep_a_lead(school, without=teacher)
        _cancel_invitations(school, now)
    post.is_lead = is_lead
    post.save(update_fields=["is_lead"])
    log.record(school, Act.MAKE_LEAD if is_lead else Act.MAKE_TEACHER, by, now, teacher=teacher)


@transaction.atomic
def remove_teacher(*, school: School, teacher: User, by: User, now: datetime) -> None:
    """Anyone may leave, and a lead may remove anyone."""
    school.lock()
    if by != teacher:
        require_lead(school, by)
    if not school.teachers.contains(teacher):
        return
    if is_last_teacher(school, teacher):
        raise Refused(_("A school needs a teacher. Invite another first, or close the school."))
    _keep_a_lead(school, without=teacher)
    dismiss(school, teacher, now)
    if by == teacher:
        log.record(school, Act.LEAVE, by, now)
    else:
        log.record(school, Act.REMOVE, by, now, teacher=teacher)


def close_school(*, school: School, now: datetime, by: User | None = None) -> None:
    """Erase every pupil, then let the teachers go. The name stays, for past league tables.

    Each pupil is a transaction of their own, so that a big school does not hold up the site.
    """
    while True:
        for entry in leaving.teams_in_play(school):
            leaving.withdraw_for_good(entry, now)
        for user in User.objects.filter(pupil__school=school):
            erasure.erase(user=user, by=by, now=now)
        with transaction.atomic():
            school.lock()
            if not school.pupils.exists():  # Unless a class list arrived meanwhile.
                _empty(school, now)
                log.record(school, Act.CLOSE, by, now)
                return


def _empty(school: School, now: datetime) -> None:
    League.objects.filter(schools=school.organisation_id).hold()
    for teacher in school.teachers.all():
        dismiss(school, teacher, now)
    leaving.leave_drafts(school)
    # A class is often named after its teacher.
    for held in (Import, SchoolClass, PastYear, Retention):
        held.objects.filter(school=school).delete()


def _keep_a_lead(school: School, *, without: User) -> None:
    if is_last_lead(school, without):
        raise Refused(_("A school needs a lead. Make another teacher a lead first."))


def add_teacher(school: School, teacher: User, *, is_lead: bool = False) -> None:
    """The caller holds the school's lock."""
    school.posts.create(user=teacher, is_lead=is_lead)
    school.organisation.staff.add(teacher)
    refresh_pages_of_staff([school.organisation_id])


def dismiss(school: School, teacher: User, now: datetime) -> None:
    """The caller holds the school's lock, and sees to it that someone is left to lead."""
    refresh_pages_of_staff([school.organisation_id])
    school.teachers.remove(teacher)
    school.organisation.staff.remove(teacher)
    leagues.teacher_left(school, teacher)
    _cancel_invitations(school, now)


def _cancel_invitations(school: School, now: datetime) -> None:
    """Whoever has read an unused link could come back by it."""
    mail.withdraw_invitations(school.invitations.all(), now)
    school.invitations.all().delete()
