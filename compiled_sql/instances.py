"""Model instances from a compiled query's rows."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.db.models.base import ModelState


class InstanceBuilder:
    """Fills in the columns that one model has in a row, then those of `select_related`.

    It passes over `__init__`, `from_db` and the init signals, which are most of Django's cost.
    """

    def __init__(self, info: dict[str, Any], select: Sequence[Any]) -> None:
        self.model: type[Model] = info["model"]
        self.places = {select[place][0].target.attname: place for place in info["select_fields"]}
        self.key_place = self.places[self.model._meta.pk.attname]
        self.related = [
            (InstanceBuilder(other, select), other["local_setter"], other["remote_setter"])
            for other in info.get("related_klass_infos", [])
        ]

    def build(self, row: Sequence[Any]) -> Model | None:
        """None where an outer join found nothing."""
        if row[self.key_place] is None:
            return None
        instance = self.model.__new__(self.model)
        instance._state = ModelState()
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update({name: row[place] for name, place in self.places.items()})
        for builder, link_forwards, link_back in self.related:
            other = builder.build(row)
            link_forwards(instance, other)
            if other is not None:
                link_back(other, instance)
        return instance
