from hashlib import sha256


def stamp(*facts: object) -> str:
    """A short text that changes when the facts do, for a page to carry and send back."""
    return sha256(ascii(facts).encode()).hexdigest()[:16]
