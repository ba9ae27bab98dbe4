EXCERPT_BYTES = 40


class DumpError(Exception):
    """The dump cannot be imported. The message names the cause and, if there is one, the line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)


def over_limit(limit: str, line: int) -> DumpError:
    advice = "dump only one server's tables accounts and bans"
    return DumpError(f"the dump exceeds the limit of {limit}; {advice}", line)


def excerpt(raw: bytes) -> str:
    """The start of some bytes from the dump, quoted and safe to print."""
    return repr(raw[:EXCERPT_BYTES].decode(errors="replace"))
