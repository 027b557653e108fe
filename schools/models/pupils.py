from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from schools.models.school import School
from schools.models.years import PastYear
from schools.rosters.roster import MAX_CLASS, MAX_ID, MAX_NAME


class ClassQuerySet(models.QuerySet["SchoolClass"]):
    def current(self) -> "ClassQuerySet":
        return self.filter(year=None)


class SchoolClass(models.Model):
    """A class in one school year. Once that has ended, its `pupils` are only those who left."""

    school = models.ForeignKey(School, models.CASCADE, related_name="classes")
    name = models.CharField(max_length=MAX_CLASS)
    year = models.ForeignKey(
        PastYear, models.CASCADE, null=True, blank=True, related_name="classes"
    )
    # Who was in it when its year ended.
    past_pupils = models.ManyToManyField("schools.Pupil", related_name="past_classes", blank=True)
    pupils_may_challenge = models.BooleanField(default=False)

    objects = ClassQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["school", "name"], condition=models.Q(year=None), name="one_class_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("schools:class", args=[self.school_id, self.pk])


class PupilQuerySet(models.QuerySet["Pupil"]):
    def current(self) -> "PupilQuerySet":
        return self.filter(archived_at=None)

    def change_each(self, changes: Mapping[int, Mapping[str, Any]]) -> None:
        """One statement for each different change, which is far quicker than `bulk_update`."""
        alike = defaultdict(list)
        for pk, fields in changes.items():
            if fields:
                alike[tuple(fields.items())].append(pk)
        for change, pks in alike.items():
            self.filter(pk__in=pks).update(**dict(change))


class Pupil(models.Model):
    """What a school knows of a child. Its key is the user's, and erasure deletes the row."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    school = models.ForeignKey(School, models.PROTECT, related_name="pupils")
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="pupils")
    name = models.CharField(max_length=MAX_NAME)
    # The school's own ID for the child. Schools reuse IDs, so one alone never names a pupil.
    reference = models.CharField(max_length=MAX_ID, blank=True)
    card_number = models.PositiveIntegerField(default=1)
    card_digest = models.CharField(max_length=64, unique=True)
    # A card from 1.0 has none, so its square alone signs in, until the teacher makes a new one.
    card_has_pictures = models.BooleanField(default=True)
    archived_at = models.DateTimeField(null=True, blank=True)

    objects = PupilQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return f"Pupil {self.pk}"  # Never the name, which could stray into a log.

    def get_absolute_url(self) -> str:
        return reverse("schools:pupil", args=[self.school_id, self.pk])
