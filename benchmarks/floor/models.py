from django.db import models


class Counter(models.Model):
    value = models.IntegerField(default=0)

    objects = models.Manager["Counter"]()

    def __str__(self) -> str:
        return str(self.value)


class Tick(models.Model):
    counter = models.ForeignKey(Counter, models.CASCADE)

    objects = models.Manager["Tick"]()

    def __str__(self) -> str:
        return str(self.pk)
