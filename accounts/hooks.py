"""Where accounts reaches up. Upper apps add their functions at start-up."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db.models import Model, QuerySet

from accounts.models import User
from core.hooks import OrderedHook

# (viewer, people) -> the real names, by user id, that this viewer may see.
real_names: list[Callable[[User, Sequence[User]], dict[int, str]]] = []

# (user) -> the organisations that `gate` guards for them: their schools, and those schools'
# leagues. The second has only those of schools that require a second factor.
FindOrganisations = Callable[[User], QuerySet[Any]]
teaches_in: list[FindOrganisations] = []
needs_two_factor_in: list[FindOrganisations] = []

# (user, now), once mail can reach them and could not before.
became_reachable: list[Callable[[User, datetime], None]] = []

# By the `screen` of a live page: (viewer, its `screen_key`) -> whether they are watching it without
# touching it, which holds a shared device's sign-in open.
keeps_signed_in: dict[str, Callable[[User, str], bool]] = {}

# By the `data-holds` of an open page: (viewer, until, now) -> whether there was something that
# lasts only while that page is open, which now lasts until then.
held_open: dict[str, Callable[[User, datetime, datetime], bool]] = {}

# (user) -> a warning about what has happened since they last signed in, or None.
news_at_sign_in: list[Callable[[User], str | None]] = []

# (user) -> that app's sections of "download my data", ready for JSON.
export_person: list[Callable[[User], dict[str, Any]]] = []

# (user) -> why the account cannot be deleted yet, or None.
erasure_obstacles: list[Callable[[User], str | None]] = []

# (user) -> what an administrator should know before suspending or erasing them, a sentence each.
removal_warnings: list[Callable[[User], Iterable[str]]] = []

# Tables whose rows do not keep an unconfirmed account from expiring. Any other row about it does.
no_loss: list[type[Model]] = []

# (users), to lock what erasing them will change: schools before the users' own rows, and then
# the rest, in the order that every transaction takes its locks.
lock_before_people: list[Callable[[Collection[User]], None]] = []
lock_after_people = OrderedHook[Callable[[Collection[User]], None]]("challenges", "leagues")

# (user, by, now), as their erasure begins. `by` is None when the site does it unasked.
note_erasure: list[Callable[[User, User | None, datetime], None]] = []

# (user, now), inside the transaction that erases the account. They leave whatever could give them
# another game before their games are resigned: a match, for one, would start its next.
erase_person = OrderedHook[Callable[[User, datetime], None]](
    "challenges", "homework", "schools", "leagues", "teams", "cases", "games", "files"
)
