"""Where accounts reaches up. Upper apps add their functions at start-up."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from accounts.models import User

# (viewer, people) -> the real names, by user id, that this viewer may see.
real_names: list[Callable[[User, Sequence[User]], dict[int, str]]] = []

# (user) -> that app's sections of "download my data", ready for JSON.
export_person: list[Callable[[User], dict[str, Any]]] = []

# (user) -> why the account cannot be deleted yet, or None.
erasure_obstacles: list[Callable[[User], str | None]] = []

# (user, now), inside the transaction that erases the account, upper apps first.
erase_person: list[Callable[[User, datetime], None]] = []
