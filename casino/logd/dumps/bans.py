"""The table `bans`, which shuts accounts out by what they last came with."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from casino.logd.dumps.literals import as_bytes
from casino.logd.dumps.rows import Row
from casino.logd.passwords import Edition

# Each filter, and the account's column that it is compared with. Only ds has the last two.
FILTERS = {
    "ipfilter": "lastip",
    "uniqueid": "uniqueid",
    "loginfilter": "login",
    "mailfilter": "emailaddress",
}
COLUMNS = {*FILTERS, "banexpire"}
NEVER = ("0000-00-00", "0001-01-01")
FOR_GOOD = "for good"


class Bans:
    """Those that are in force today."""

    def __init__(self, rows: Iterable[Row], edition: Edition | None) -> None:
        self._by_prefix = edition is not Edition.DS
        self._ends: dict[tuple[str, str], str] = {}
        for row in rows:
            expiry = row.value("banexpire", _as_moment)
            if expiry.startswith(NEVER):
                expiry = FOR_GOOD  # which sorts after every date
            if expiry > datetime.now(UTC).date().isoformat():
                for name, column in FILTERS.items():
                    if value := row.text(name).lower():
                        key = column, value
                        self._ends[key] = max(expiry, self._ends.get(key, ""))

    def term(self, account: Row) -> str:
        """How long the account is banned, in words. Empty if it is not."""
        if not self._ends:
            return ""
        keys = [(column, account.text(column).lower()) for column in FILTERS.values()]
        if self._by_prefix:
            address = account.text("lastip").lower()[:45]
            keys += [("lastip", address[:length]) for length in range(len(address))]
        end = max(self._ends.get(key, "") for key in keys)
        return end if end in ("", FOR_GOOD) else f"until {end[:10]}"


def _as_moment(literal: bytes) -> str:
    moment = as_bytes(literal)
    if moment and not re.fullmatch(rb"\d{4}-\d\d-\d\d[ :.\d]*", moment):
        raise ValueError("not a date")
    return moment.decode()
