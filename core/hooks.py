"""A hook whose functions must run in a certain order. Where order is no matter, use a list."""

from collections.abc import Iterator
from itertools import chain
from typing import Generic, TypeVar

Function = TypeVar("Function")


class OrderedHook(Generic[Function]):
    """Runs step by step as its steps are named here, whichever app starts up first."""

    def __init__(self, *steps: str) -> None:
        self._steps: dict[str, list[Function]] = {step: [] for step in steps}

    def add(self, step: str, *functions: Function) -> None:
        if step not in self._steps:
            raise ValueError(f"This hook has no step {step!r}, only {', '.join(self._steps)}.")
        self._steps[step] += functions

    def __iter__(self) -> Iterator[Function]:
        return chain.from_iterable(self._steps.values())
