"""The session engine: database sessions that know whose they are, so that they can be ended.

A row holds only a digest of its key, so a copy of the table is no set of cookies.
"""

from collections.abc import Iterable
from datetime import datetime
from hashlib import blake2b
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import idle, roles
from accounts.models import Session, User
from accounts.roles import Role
from accounts.topics import sign_ins_of
from core import sql
from core.live.changes import announce

UNEXPIRED = """
    SELECT session_data {roles} FROM accounts_session
    WHERE session_key = %(key)s AND expire_date > %(now)s
"""


def stored_key(cookie: str) -> str:
    return blake2b(cookie.encode(), digest_size=20).hexdigest()


class SessionStore(db.SessionStore):
    loads_roles = False
    roles: frozenset[Role] | None = None

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        session: Session = super().create_model_instance(data)  # type: ignore[assignment]
        session.session_key = stored_key(session.session_key)
        session.user_id = data.get(SESSION_KEY)
        session.expire_date = idle.end_of(self) or session.expire_date
        return session

    def load(self) -> dict[str, Any]:
        key = stored_key(self.session_key or "")
        more = roles.columns("accounts_session.user_id") if self.loads_roles else ""
        if rows := sql.select(UNEXPIRED.format(roles=more), key=key, now=timezone.now()):
            self.roles = roles.read(rows[0]) if self.loads_roles else None
            return self.decode(rows[0]["session_data"])
        self.flush()  # So that the next save makes a new key.
        return {}

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def delete(self, session_key: str | None = None) -> None:
        # An unknown cookie must not cost a write.
        if (key := session_key or self.session_key) and self.exists(key):
            _end(Session.objects.filter(pk=stored_key(key)))


def sign_out_everywhere(users: Iterable[User]) -> None:
    _end(Session.objects.filter(user__in=users))


def sign_out_elsewhere(user: User, here: SessionBase) -> None:
    _end(Session.objects.filter(user=user).exclude(pk=stored_key(here.session_key or "")))


@transaction.atomic
def _end(sessions: QuerySet[Session]) -> None:
    owners = set(sessions.exclude(user=None).values_list("user", flat=True))
    sessions.delete()
    announce(*map(sign_ins_of, owners))


def prune_expired(now: datetime) -> None:
    expired = Session.objects.filter(expire_date__lt=now)
    if expired.exists():  # Even a delete that finds nothing would take SQLite's write lock.
        expired.delete()
