from urllib.parse import urlencode


def address(**query: str | int) -> str:
    """Relative, so that it is right in LoGD's root and wherever this site is mounted."""
    return f"wuerfelkrieg.php?{urlencode(query)}" if query else "wuerfelkrieg.php"
