"""A puzzle's address says all there is to know about it, so nothing is stored."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.http import Http404
from django.urls import reverse
from django_stubs_ext import StrOrPromise

from games.picker import KINDS_OF_CODE
from games.rules import CodeSpace, Variant
from games.solver.puzzles import LEVELS
from puzzles.kinds import LEVEL_NAMES, Kind
from puzzles.supply import LAST_NUMBER


@dataclass(frozen=True)
class Address:
    kind: Kind
    variant: Variant
    level: int
    number: int

    @classmethod
    def or_404(cls, kind: str, variant: str, level: int | str, number: int) -> "Address":
        try:
            address = cls(Kind(kind), Variant(variant), int(level), number)
        except ValueError:
            raise Http404 from None
        if address.level not in LEVELS or not 1 <= number <= LAST_NUMBER:
            raise Http404
        return address

    @property
    def space(self) -> CodeSpace:
        return CodeSpace(self.variant)

    @property
    def kind_of_code(self) -> StrOrPromise:
        return KINDS_OF_CODE[self.variant]

    @property
    def has_levels(self) -> bool:
        return self.kind in LEVEL_NAMES

    @property
    def url(self) -> str:
        level = [self.level] if self.has_levels else []
        return reverse(f"puzzles:{self.kind}", args=[self.variant, *level, self.number])

    @property
    def following(self) -> "Address":
        return replace(self, number=self.number % LAST_NUMBER + 1)

    @property
    def harder(self) -> "Address | None":
        if self.has_levels and self.level + 1 in LEVELS:
            return replace(self, level=self.level + 1)
        return None

    @property
    def index_url(self) -> str:
        return f"{reverse('puzzles:index')}?{urlencode({'variant': self.variant})}"
