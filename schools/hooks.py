"""Where schools reaches up. Upper apps add their functions at start-up."""

from collections.abc import Callable

from schools.models import School

# (school), when pupils may have changed class or been archived. It runs once that has committed,
# because an import holds locks that come last in the order.
register_changed: list[Callable[[School], None]] = []
