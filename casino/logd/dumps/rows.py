"""A row of a table, and the values in it."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from casino.logd.dumps import charsets
from casino.logd.dumps.errors import DumpError, excerpt
from casino.logd.dumps.literals import as_bytes

Value = TypeVar("Value")

INTRODUCER = re.compile(rb"_(?!binary)(\w+)", re.IGNORECASE)


class Row(NamedTuple):
    """The wanted columns of a row, each as the SQL literal that the dump has."""

    literals: dict[str, bytes]
    line: int
    # What the dump had declared when the row came.
    charset: str

    def value(self, column: str, convert: Callable[[bytes], Value]) -> Value:
        literal = self.literals.get(column, b"NULL")
        try:
            return convert(literal)
        except ValueError as error:
            cause = f"{column} is {excerpt(literal)}, which is {error}"
            raise DumpError(cause, self.line) from None

    def text(self, column: str) -> str:
        """For comparing. It never fails for its charset, as a name may."""
        return charsets.guess(self.value(column, as_bytes), self.charset)

    def name(self, column: str, chosen_codec: str | None) -> charsets.Reading:
        own = INTRODUCER.match(self.literals.get(column, b""))  # as in _koi8r'text'
        declared = own[1].decode().lower() if own else self.charset
        return self.value(
            column, lambda text: charsets.read(as_bytes(text), declared, chosen_codec)
        )
