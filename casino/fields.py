"""Released migrations name this path."""

from wuerfelkrieg.db.fields import ExactCharField

__all__ = ["ExactCharField"]
