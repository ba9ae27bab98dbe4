"""What one deal of Mariáš costs. Pure: no Django, no I/O, no clock.

>>> deal = Deal.from_dict({"contract": "betl", "won": True, "fleks": {"game": 1}})
>>> settle(Rules.from_dict({"preset": "pub"}), deal).total
10
"""

from .bill import Settlement, settle
from .deal import Deal
from .part import Part
from .refusal import Refused
from .rules import Rules

__all__ = ["Deal", "Part", "Refused", "Rules", "Settlement", "settle"]
