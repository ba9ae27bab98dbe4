"""Django's database sessions, with the one statement that every click runs made quick."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from casino import quick


class SessionStore(db.SessionStore):
    def create(self) -> None:
        # Each login sweeps up, so no install needs a cron job for `clearsessions`.
        self.clear_expired()
        super().create()

    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        session = quick.get(Session, session_key=key) if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
