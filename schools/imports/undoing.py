"""Remembering what the latest import did, and taking it back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import PROTECT, ManyToOneRel, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.locks import lock_all_of
from schools.classes import services as classes
from schools.classes.enrolment import classes_named
from schools.leagues import places
from schools.leagues.team_names import changing_pupils_names
from schools.lessons.services import stop_games_of
from schools.models import Act, Change, Import, Lesson, PastYear, Pupil, School
from schools.pages import refresh_names
from schools.records import log
from schools.years import services as years

CLASS = "school_class_id"


class Snapshot:
    """A school's register at one moment. The caller holds the school's lock."""

    def __init__(self, school: School) -> None:
        self.school = school
        self.pupils = {pupil.pk: _details(pupil) for pupil in school.pupils.all()}
        self.classes = dict(school.classes.values_list("pk", "name"))
        self.teams = places.places_in(school)


def remember(before: Snapshot, *, token: str, ended_year: PastYear | None, now: datetime) -> None:
    """A list that changed nothing leaves the import before it to be undone."""
    after, changes = Snapshot(before.school), []
    for pk, new in after.pupils.items():
        if pk not in before.pupils:
            changes.append(Change(pupil_id=pk, is_new=True))
        elif (old := before.pupils[pk]) != new:
            fields = [field for field in new if old[field] != new[field]]
            changes.append(
                Change(
                    pupil_id=pk,
                    before={field: old[field] for field in fields},
                    after={field: new[field] for field in fields},
                    class_name=before.classes[old[CLASS]],
                    teams=before.teams.get(pk, []) if new["archived_at"] else [],
                )
            )
    if not (changes or ended_year):
        return
    Import.objects.filter(school=before.school).delete()
    made_by = Import.objects.create(
        school=before.school,
        token=token,
        saved_at=now,
        ended_year=ended_year,
        new_class_ids=sorted(after.classes.keys() - before.classes.keys()),
    )
    for change in changes:
        change.made_by = made_by
    Change.objects.bulk_create(changes)


@dataclass(repr=False)
class Reversal:
    """What undoing would do now."""

    to_remove: list[Pupil]  # New, and have done nothing since.
    to_archive: list[Pupil]  # New, with games or a team that must not be lost.
    to_put_back: dict[Change, dict[str, Any]]
    edited_since: list[Pupil]  # A teacher's later correction stands.

    def returns(self) -> list[tuple[Change, dict[str, Any]]]:
        return [(change, was) for change, was in self.to_put_back.items() if was]


def reversal_of(latest: Import) -> Reversal:
    if latest.ended_year and Lesson.objects.filter(
        school_class__in=latest.school.classes.current()
    ):
        raise Refused(_("The new year has had a lesson, so it can no longer be undone."))
    if latest.ended_year and latest.school.classes.current().exclude(homework=None).exists():
        raise Refused(_("The new year has had homework, so it can no longer be undone."))
    changes = latest.changes.select_related("pupil__user", "pupil__school_class")
    with_a_past = _in_anything(latest.changes.filter(is_new=True))
    reversal = Reversal([], [], {}, [])
    for change in changes.order_by("pupil__name", "pk"):
        if change.is_new:
            fate = reversal.to_archive if change.pupil_id in with_a_past else reversal.to_remove
            fate.append(change.pupil)
            continue
        details = _details(change.pupil)
        reversal.to_put_back[change] = {
            field: was
            for field, was in change.before.items()
            # A new year's classes go with it, so nobody can stay in one.
            if details[field] == change.after[field] or (field == CLASS and latest.ended_year)
        }
        if reversal.to_put_back[change] != change.before:
            reversal.edited_since.append(change.pupil)
    return reversal


def undo(*, school: School, token: str, by: User, now: datetime) -> None:
    with changing_pupils_names(school):
        if not (latest := Import.objects.filter(school=school).first()):
            return  # A second press.
        if latest.token != token:
            raise Stale(_("Another list has been saved since. Only the latest can be undone."))
        new_users = User.objects.filter(pk__in=latest.changes.filter(is_new=True).values("pupil"))
        list(new_users.select_for_update().order_by("pk"))  # So that none starts a game unnoticed.
        reversal = reversal_of(latest)
        new_users.filter(pk__in=[pupil.pk for pupil in reversal.to_remove]).delete()
        _put_back(school, reversal.to_put_back, reversal.to_archive, now)
        if latest.ended_year:
            years.take_back(latest.ended_year)
        new_classes = school.classes.filter(pk__in=latest.new_class_ids)
        new_classes.filter(pupils=None, lessons=None).exclude(
            homework__pieces__isnull=False
        ).delete()
        Import.objects.filter(pk=latest.pk).delete()
        log.record(school, Act.UNDO, by, now)
        if reversal.to_remove:
            log.record(school, Act.ERASE, by, now, pupils=len(reversal.to_remove))


def _put_back(
    school: School, changes: dict[Change, dict[str, Any]], unwanted: Sequence[Pupil], now: datetime
) -> None:
    class_ids = set(school.classes.values_list("pk", flat=True))
    homeless = [
        each for each, was in changes.items() if CLASS in was and was[CLASS] not in class_ids
    ]
    remade = classes_named(school, (change.class_name for change in homeless))
    for change in homeless:
        changes[change][CLASS] = remade[change.class_name].pk

    were_archived = [change.pupil for change, was in changes.items() if was.get("archived_at")]
    lost_places = {
        change.pupil.user: [places.Place(*place) for place in change.teams]
        for change, was in changes.items()
        if "archived_at" in was or not change.pupil.archived_at
    }
    leavers = [*unwanted, *were_archived]
    teams = [place.team_id for theirs in lost_places.values() for place in theirs]
    lock_all_of([pupil.user for pupil in leavers], joining=teams)
    classes.archive(school=school, pupils=leavers, now=now)
    stop_games_of(school=school, pupil_ids=[pupil.pk for pupil in leavers], now=now)
    Pupil.objects.change_each({change.pupil_id: was for change, was in changes.items()})
    refresh_names(school, [change.pupil_id for change in changes])
    places.give_back(lost_places, now)


def _in_anything(changes: QuerySet[Change]) -> set[int]:
    """The pupils whom some other record needs, such as a game, a team or a league's log."""
    found: set[int] = set()
    for link in User._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.on_delete is PROTECT:
            records, who = link.field.model._default_manager, link.field.name
            theirs = records.filter(**{f"{who}__in": changes.values("pupil")})
            found.update(theirs.values_list(who, flat=True))
    return found


def _details(pupil: Pupil) -> dict[str, Any]:
    return {
        "name": pupil.name,
        CLASS: pupil.school_class_id,
        "reference": pupil.reference,
        "archived_at": pupil.archived_at and pupil.archived_at.isoformat(),
    }
