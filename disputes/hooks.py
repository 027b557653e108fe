"""Where disputes reach up. Others add their functions at start-up."""

from collections.abc import Callable

from disputes.models import Case

# (case) -> whether another app's digest tells the referees of it, so that this one need not.
told_elsewhere: list[Callable[[Case], bool]] = []
