EXCERPT_BYTES = 40


class DumpError(Exception):
    """The dump cannot be imported. The message names the cause and, if there is one, the line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.line = line


def excerpt(raw: bytes) -> str:
    """The start of some bytes from the dump, quoted and safe to print."""
    return repr(raw[:EXCERPT_BYTES].decode(errors="replace"))
