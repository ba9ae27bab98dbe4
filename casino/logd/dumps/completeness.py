"""Detects a dump that was cut off between two statements, by a missing ending such as COMMIT."""

import re
from collections.abc import Iterable, Iterator

from casino.logd.dumps.errors import DumpError
from casino.logd.dumps.statements import Statement

# An ending as the message shows it, what promises it, and what it looks like.
PAIRS = [
    (ending, re.compile(opener, re.IGNORECASE), re.compile(closer, re.IGNORECASE))
    for ending, opener, closer in [
        ("UNLOCK TABLES", rb"LOCK\s+TABLES", rb"UNLOCK\s+TABLES"),
        ("COMMIT", rb"START\s+TRANSACTION", rb"COMMIT"),
        ("ENABLE KEYS", rb"/\*!40000 ALTER .* DISABLE KEYS", rb"/\*!40000 ALTER .* ENABLE KEYS"),
        ("SET SQL_MODE", rb"/\*!40101 SET @OLD_SQL_MODE", rb"/\*!40101 SET SQL_MODE ?=.*@OLD_"),
        # The earliest versions of mysqldump wrote no last line.
        ("-- Dump completed", rb"-- (MySQL|MariaDB) dump 10\.1[3-9]", rb"-- Dump completed"),
    ]
]
# phpMyAdmin saved the character set long before it learnt to restore it.
NEW_PHPMYADMIN = re.compile(rb"-- version [4-9]\.")
CHARSET_PAIR = (
    "SET CHARACTER_SET_CLIENT",
    re.compile(rb"/\*!40101 SET @OLD_CHARACTER_SET_CLIENT"),
    re.compile(rb"/\*!40101 SET CHARACTER_SET_CLIENT=@OLD_"),
)


def require_ending(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Yield the statements, and raise DumpError after the last if an ending is missing."""
    pairs = PAIRS
    awaited: dict[str, int] = {}
    last = Statement(b"", 1)
    for last in statements:
        yield last
        if last.text.startswith((b"INSERT", b"REPLACE")):  # nearly all, and of no interest here
            continue
        if NEW_PHPMYADMIN.match(last.text):
            pairs = [*PAIRS, CHARSET_PAIR]
        for ending, opener, closer in pairs:
            if opener.match(last.text):
                awaited[ending] = last.line
            elif closer.match(last.text):
                awaited.pop(ending, None)
    if awaited:
        ending, line = awaited.popitem()
        raise DumpError(
            f"the file is cut off: it ends here, without the '{ending}' that line {line} calls for",
            last.line + last.text.count(b"\n"),
        )
