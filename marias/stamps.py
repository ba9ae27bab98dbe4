from hashlib import sha256


def stamp(*facts: object) -> str:
    """Return a short hash of the facts. A form sends it back, to show whether they have changed."""
    return sha256(ascii(facts).encode()).hexdigest()[:16]
