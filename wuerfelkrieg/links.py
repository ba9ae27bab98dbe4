from functools import lru_cache
from urllib.parse import quote_plus

# Every click builds several addresses, and `urlencode` would quote the same few words anew.
_quoted = lru_cache(maxsize=256)(quote_plus)


def address(**query: str | int) -> str:
    """Build the game's URL. It is relative, so it works in LoGD and wherever the app is mounted."""
    fields = [f"{name}={_quoted(v) if isinstance(v, str) else v}" for name, v in query.items()]
    return f"wuerfelkrieg.php?{'&'.join(fields)}" if fields else "wuerfelkrieg.php"
