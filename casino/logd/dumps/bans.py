"""The table `bans`, which bars accounts by their last IP address or cookie."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from casino.logd.dumps.rows import Row
from casino.logd.dumps.tokens import as_bytes
from casino.logd.passwords import Edition

# Each filter, and the account's column that it is compared with. Only ds has the last two.
FILTERS = {
    "ipfilter": "lastip",
    "uniqueid": "uniqueid",
    "loginfilter": "login",
    "mailfilter": "emailaddress",
}
COLUMNS = {*FILTERS, "banexpire"}
# What the editions store as the end of a ban that has none.
NEVER = ("0000-00-00", "0001-01-01", "2159-01-01", "9999-")
FOR_GOOD = datetime.max  # noqa: DTZ901


class Bans:
    """The bans that are in force now. A dump's times are taken to be in this site's zone."""

    def __init__(self, rows: Iterable[Row], edition: Edition | None, codec: str | None) -> None:
        self._by_prefix, self._codec = edition is not Edition.DS, codec
        self._ends: dict[tuple[str, str], datetime] = {}
        now = timezone.make_naive(timezone.now())
        for row in rows:
            if (end := row.value("banexpire", _as_moment)) and end > now:
                for name, column in FILTERS.items():
                    if value := row.text(name, codec).lower():
                        key = column, value
                        self._ends[key] = max(end, self._ends.get(key, now))

    def end_for(self, account: Row) -> datetime | None:
        """Return when the last ban on this account ends, or None if there is none."""
        if not self._ends:
            return None
        keys = [(column, account.text(column, self._codec).lower()) for column in FILTERS.values()]
        if self._by_prefix:
            address = dict(keys)["lastip"][:45]
            keys += [("lastip", address[:length]) for length in range(len(address))]
        return max((self._ends[key] for key in keys if key in self._ends), default=None)


def _as_moment(literal: bytes) -> datetime | None:
    text = as_bytes(literal).decode(errors="replace")
    if text.startswith(NEVER):
        return FOR_GOOD
    try:
        return datetime.fromisoformat(text).replace(tzinfo=None) if text else None
    except ValueError:
        raise ValueError("not a date") from None
