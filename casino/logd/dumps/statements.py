"""Splits SQL into statements and the comments between them, holding one at a time."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from casino.logd.dumps.errors import DumpError, excerpt, over_limit
from casino.logd.dumps.files import READ_ERRORS
from casino.logd.dumps.tokens import LINE_COMMENT, QUOTED, repeated

MAX_STATEMENT_BYTES = 32 * 1024 * 1024
# Comments and empty statements count too. mysqldump writes about 20 of them for each table.
MAX_BESIDE_INSERTS = 500_000
# So many bytes always tell what comes next. The end of the file is padded with as many.
LOOKAHEAD = 32

# Byte-order marks stand in the middle of files that were joined; DOS ends a file with Ctrl-Z.
BLANK = re.compile(rb"[\s\x1a]+|(?:\xef\xbb\xbf){1,4096}")
START = re.compile(
    rb"""
      (?P<statement> (?: alter | analyze | begin | call | change | commit | create | deallocate
                       | delete | do | drop | execute | flush | grant | if | insert | install
                       | lock | optimize | prepare | rename | replace | reset | revoke | rollback
                       | select | set | start | stop | truncate | unlock | update | use ) \b
                   | /\*M?!(?!999999) )  # MariaDB's sandbox line has no semicolon
    | (?P<block_comment> /\* )
    | (?P<line_comment> -- | \# | (?:[^\s;]{0,200}/)?(?:mysql|mariadb-)dump(?:\.exe)?: | warning: )
    | (?P<prompt> enter\ password: )  # this and the warnings are stderr, caught along with stdout
    | (?P<delimiter> delimiter [ \t]+ (?P<new_delimiter> \S{1,8} ) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
REST_OF_LINE = re.compile(rb"[^\r\n]*")
REST_OF_COMMENT = re.compile(repeated(rb"[^*]++", rb"\*(?=[^/])"))


class Statement(NamedTuple):
    """A statement without its delimiter, or a comment, and the line on which it starts."""

    text: bytes
    line: int


def split_statements(chunks: Iterable[bytes]) -> Iterator[Statement]:
    window = _Window(iter(chunks))
    delimiter = b";"
    body = _statement_body(delimiter)
    beside_inserts = 0
    while window.skip_blanks():
        beside_inserts += not window.data[:7].upper().startswith((b"INSERT", b"REPLACE"))
        if beside_inserts > MAX_BESIDE_INSERTS:
            limit = f"{MAX_BESIDE_INSERTS:,} comments and statements other than INSERT"
            raise over_limit(limit, window.line)
        start = START.match(window.data)
        match start and start.lastgroup:
            case "statement":
                yield window.take(body, delimiter)
            case "line_comment":
                yield window.take(REST_OF_LINE, b"\n", b"\r")
            case "block_comment":
                yield window.take(REST_OF_COMMENT, b"*/")
            case _ if start:
                delimiter = bytes(start["new_delimiter"] or delimiter)
                body = _statement_body(delimiter)
                window.drop(start.end())
            case _ if window.data.startswith(delimiter):
                window.drop(len(delimiter))
            case _:
                found = bytes(window.data[:80]).splitlines()[0]
                raise DumpError(f"expected SQL, but found {excerpt(found)}", window.line)


def _statement_body(delimiter: bytes) -> re.Pattern[bytes]:
    """Matches whole tokens up to the delimiter, and stops before one that may be incomplete."""
    marks = rb"/\-" + re.escape(delimiter[:1])
    comment = rb"/\*(?!M?!)"  # `/*!40101 … */` is code, and may hold strings
    return re.compile(
        repeated(
            rb"""[^'"`#%s]++""" % marks,
            QUOTED,
            LINE_COMMENT + rb"[\r\n]",
            comment + rb".*?\*/",
            rb"(?!%s|--\s|%s)[%s](?=.{8})" % (re.escape(delimiter), comment, marks),
        ),
        re.DOTALL,
    )


class _Window:
    """The part of the file that has been read and not yet handed on."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.data = bytearray()
        self.line = 1
        self._chunks = chunks
        self._ended = False

    def skip_blanks(self) -> bool:
        """Move to the next thing that is not white space, if there is one."""
        while True:
            if len(self.data) < LOOKAHEAD:
                self._read(LOOKAHEAD)
            if not (blank := BLANK.match(self.data)):
                return bool(self.data)
            self.drop(blank.end())

    def take(self, body: re.Pattern[bytes], *ends: bytes) -> Statement:
        """Remove and return what `body` matches before one of `ends`, which are of one length."""
        size = 0
        while True:
            if scanned := body.match(self.data, size):
                size = scanned.end()
            complete = self.data.startswith(ends, size)
            if (size if complete else len(self.data) - LOOKAHEAD) > MAX_STATEMENT_BYTES:
                raise DumpError(
                    f"this statement is larger than the limit of {MAX_STATEMENT_BYTES >> 20} MB; "
                    "dump again with --skip-extended-insert",
                    self.line,
                )
            if complete:
                break
            if self._ended:
                last_line = self.line + self.data.count(b"\n") - 1
                raise DumpError(
                    f"the file is cut off: the statement that starts here is still open "
                    f"at the end of the file, on line {last_line}",
                    self.line,
                )
            # An open string is scanned again from its start. Doubling keeps that linear.
            self._read(min(len(self.data) - size, MAX_STATEMENT_BYTES - len(self.data)))
        statement = Statement(bytes(memoryview(self.data)[:size]), self.line)
        self.drop(size + len(ends[0]))
        return statement

    def drop(self, size: int) -> None:
        self.line += self.data.count(b"\n", 0, size)
        del self.data[:size]

    def _read(self, wanted: int) -> None:
        """Read `wanted` more bytes, and one at least."""
        goal = len(self.data) + max(wanted, 1)
        while len(self.data) < goal and not self._ended:
            try:
                self.data += next(self._chunks)
            except StopIteration:
                self.data += b"\n".ljust(LOOKAHEAD)
                self._ended = True
            except READ_ERRORS as error:
                raise self._unreadable(error) from error

    def _unreadable(self, error: Exception) -> DumpError:
        line = self.line + self.data.count(b"\n")
        if isinstance(error, OSError) and error.strerror:
            return DumpError(
                f"the file cannot be read: {error.strerror}", line if line > 1 else None
            )
        return DumpError(f"the file is cut off or damaged: {error}", line)
