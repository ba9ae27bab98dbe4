"""Released migrations name this path."""

from wuerfelkrieg.formats.addresses import validate_address

__all__ = ["validate_address"]
