"""A row of a table, and the values in it."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from casino.logd.dumps import charsets
from casino.logd.dumps.errors import DumpError, excerpt
from casino.logd.dumps.tokens import as_bytes

Value = TypeVar("Value")

MAX_VALUE_BYTES = 64 * 1024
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
            if len(literal) > MAX_VALUE_BYTES:
                raise ValueError(f"longer than the limit of {MAX_VALUE_BYTES >> 10} KB")
            return convert(literal)
        except ValueError as error:
            cause = f"{column} is {excerpt(literal)}, which is {error}"
            raise DumpError(cause, self.line) from None

    def text(self, column: str, codec: str | None = None, errors: str = "replace") -> str:
        """Decode a column, by `codec` if the admin chose one."""
        declared = self.declared(column)
        return self.value(column, lambda it: charsets.decode(as_bytes(it), declared, codec, errors))

    def declared(self, column: str) -> str:
        """Return the charset of the literal itself, as in _koi8r'text', or else the dump's."""
        own = INTRODUCER.match(self.literals.get(column, b""))
        return own[1].decode().lower() if own else self.charset
