"""The session engine: database sessions that know whose they are, so that they can be ended."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db

from accounts.models import Session, User


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        session: Session = super().create_model_instance(data)  # type: ignore[assignment]
        session.user_id = data.get(SESSION_KEY)
        return session


def sign_out_everywhere(users: Iterable[User]) -> None:
    Session.objects.filter(user__in=users).delete()


def prune_expired(now: datetime) -> None:
    expired = Session.objects.filter(expire_date__lt=now)
    if expired.exists():  # Even a delete that finds nothing would take SQLite's write lock.
        expired.delete()
