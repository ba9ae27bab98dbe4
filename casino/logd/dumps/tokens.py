"""MySQL's tokens as pieces of regular expressions (for re.DOTALL), and the values of literals."""

import math
import re
from decimal import Decimal


def repeated(*choices: bytes) -> bytes:
    """Any run of the choices, matched in constant memory and never given back."""
    # Before Python 3.11.5, `*+` could keep the half-matched last round. `(?!)` undoes that.
    return rb"(?:%s|(?!))*+" % b"|".join(choices)


def _string(quote: bytes) -> bytes:
    return quote + repeated(rb"[^%s\\]++" % quote, rb"\\.", quote * 2) + quote


STRING = rb"(?:%s|%s)" % (_string(b"'"), _string(b'"'))
QUOTED = rb"(?:%s|`%s`)" % (STRING, repeated(rb"[^`]++", b"``"))
# A bare name may hold letters in UTF-8 or Latin-1, but no no-break space.
NAME = rb"(?:%s|(?:[\w$]++|[\xc3-\xff][\x80-\xbf]*+|(?!))++)" % QUOTED
LINE_COMMENT = rb"(?:--(?=\s)|#)[^\r\n]*+"
GAP = repeated(rb"\s++", LINE_COMMENT, rb"/\*.*?\*/")


LITERAL = re.compile(
    rb"""(?:_\w+\s*|N(?=')|)  # a character set, as in _binary 'text'
    (?: (?P<string>%s)
      | (?: 0x | x' | unhex\(' ) (?P<hex>[0-9a-f]*) (?:'\)?)?
      | b' (?P<bits>[01]{1,64}) '
      | (?P<null>null)
      | (?P<number>[-+.\d][-+.\de]*) )"""
    % STRING,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
NUMBER = re.compile(rb"[-+]?\d{1,65}(?:\.\d{0,30})?(?:e[-+]?\d\d?)?", re.IGNORECASE)
ESCAPES = {
    b"0": b"\0",
    b"b": b"\b",
    b"n": b"\n",
    b"r": b"\r",
    b"t": b"\t",
    b"Z": b"\x1a",
    b"%": b"\\%",
    b"_": b"\\_",
}


def as_bytes(literal: bytes) -> bytes:
    """Return a literal's content, which is empty for NULL. Raise ValueError for other SQL."""
    found = LITERAL.fullmatch(literal)
    match found and found.lastgroup:
        case "string" if found:
            return _unescaped(found["string"])
        case "hex" if found and len(found["hex"]) % 2 == 0:
            return bytes.fromhex(found["hex"].decode())
        case "bits" if found:
            return b"%d" % int(found["bits"], 2)
        case "number":
            return literal
        case "null":
            return b""
    raise ValueError("not a literal")


def as_integer(literal: bytes) -> int:
    """A number, quoted or not, rounded down. NULL is zero. Raises ValueError for anything else."""
    digits = as_bytes(literal).strip() or b"0"
    if not NUMBER.fullmatch(digits):
        raise ValueError("not a number")
    return math.floor(Decimal(digits.decode()))


def _unescaped(string: bytes) -> bytes:
    quote = string[:1]
    return re.sub(
        rb"(?s)\\(.)|" + quote * 2,
        lambda escape: ESCAPES.get(escape[1], escape[1]) if escape[1] else quote,
        string[1:-1],
    )
