"""Django's database sessions, with the one statement that every click runs prepared."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from wuerfelkrieg.db.prepared import PreparedManager

_sessions = PreparedManager[Session]()
_sessions.model = Session


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL refuses to look for a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def create(self) -> None:
        # Each login sweeps up, so no install needs a cron job for `clearsessions`.
        self.clear_expired()
        super().create()

    def load(self) -> dict[str, Any]:
        session = _sessions.sql_select(session_key=self.session_key)
        if session and session.expire_date > timezone.now():
            return self.decode(session.session_data)
        return super().load()
