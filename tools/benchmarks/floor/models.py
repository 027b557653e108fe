from typing import ClassVar

from django.db import models


class Counter(models.Model):
    value = models.IntegerField(default=0)

    objects: ClassVar[models.Manager["Counter"]] = models.Manager()

    def __str__(self) -> str:
        return str(self.value)


class Tick(models.Model):
    counter = models.ForeignKey(Counter, models.CASCADE)

    objects: ClassVar[models.Manager["Tick"]] = models.Manager()

    def __str__(self) -> str:
        return str(self.pk)
