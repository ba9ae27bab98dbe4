"""Pieces of regular expressions for MySQL's tokens. Compile them with re.DOTALL."""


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
