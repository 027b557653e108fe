"""The export's sheets about the school and its people. None holds a card code or a live link."""

from collections.abc import Iterator, Sequence

from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _

from schools.models import Change, ErasureWarning, Retention, School, SchoolClass
from schools.staff.invitations import unused_links

Rows = Iterator[Sequence[object]]


def settings(school: School) -> Rows:
    retention = Retention.of(school, timezone.now())
    yield _("Setting"), _("Value")
    yield _("Name"), school.name
    yield _("Time zone"), school.calendar.time_zone
    yield _("Playing days"), ", ".join(str(WEEKDAYS[day]) for day in school.calendar.weekdays)
    yield _("Blocked words"), " ".join(school.blocked_words)
    yield _("Two-factor sign-in required"), yes_or_no(school.needs_two_factor)
    yield _("Archived pupils are kept for"), retention.get_leavers_days_display()
    yield _("Unused, the school is kept for"), retention.get_unused_days_display()


def holidays(school: School) -> Rows:
    yield _("Day"), _("Name")
    yield from school.calendar.days_off.order_by("day").values_list("day", "reason")


def teachers(school: School) -> Rows:
    yield _("Username"), _("Lead"), _("Suspended")
    for post in school.posts.select_related("user").order_by("user__username"):
        yield str(post.user), yes_or_no(post.is_lead), yes_or_no(not post.user.is_active)


def invitations(school: School) -> Rows:
    yield _("Invited by"), _("Sent to"), _("Open until")
    for link in unused_links(school, timezone.now()):
        yield str(link.invitation.invited_by), link.sent_to, link.invitation.expires_at


def classes(school: School) -> Rows:
    yield _("Class"), _("Its year ended"), _("Pupils may challenge classmates")
    for each in school.classes.order_by("year", "name").select_related("year"):
        yield each.name, each.year and each.year.ended_at, yes_or_no(each.pupils_may_challenge)


def pupils(school: School) -> Rows:
    yield (
        *(_("Name"), _("Alias"), _("Class"), _("School ID"), _("Past classes"), _("Added")),
        *(_("Last signed in"), _("Archived"), _("Due to be erased"), _("Before the latest list")),
    )
    changes = {each.pupil_id: each for each in Change.objects.filter(pupil__school=school)}
    warnings = ErasureWarning.objects.filter(retention=school.pk)
    warned = set(warnings.values_list("pupils", flat=True))
    everyone = school.pupils.select_related("user", "school_class")
    for pupil in everyone.prefetch_related("past_classes__year"):
        yield (
            *(pupil.name, pupil.user.username, pupil.school_class.name, pupil.reference),
            "; ".join(map(_past_class, pupil.past_classes.all())),
            *(pupil.user.date_joined, pupil.user.last_login, pupil.archived_at),
            yes_or_no(pupil.pk in warned),
            "; ".join(_before(changes[pupil.pk])) if pupil.pk in changes else "",
        )


def log(school: School) -> Rows:
    yield _("When"), _("Who"), _("What"), _("Teacher"), _("Class"), _("Pupils")
    for line in school.log.select_related("by", "teacher", "school_class").reverse().iterator():
        about = (str(each or "") for each in (line.teacher, line.school_class))
        yield line.at, str(line.by or _("The site itself")), str(line), *about, line.pupils or None


def yes_or_no(fact: bool) -> str:
    return _("yes") if fact else _("no")


def _past_class(school_class: SchoolClass) -> str:
    year = school_class.year
    return f"{school_class} ({timezone.localdate(year.ended_at)})" if year else str(school_class)


def _before(change: Change) -> Iterator[str]:
    labels = {"name": _("Name"), "reference": _("School ID"), "archived_at": _("Archived")}
    for field, was in change.before.items():
        if field in labels:
            yield f"{labels[field]}: {was or '-'}"
        else:
            yield f"{_('Class')}: {change.class_name}"
