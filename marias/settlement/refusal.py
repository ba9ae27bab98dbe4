from typing import Literal

Code = Literal[
    "bad_rules",
    "bad_value",
    "not_allowed",
    "too_many_fleks",
    "stray_field",
    "missing_result",
    "stray_flek",
    "card_sum",
    "marriages",
    "totals",
    "last_trick",
]


class Refused(ValueError):
    """An impossible deal or rule set. `field` is the key of the deal or the rules at fault."""

    def __init__(self, code: Code, field: str, reason: str) -> None:
        super().__init__(code, field, reason)
        self.code = code
        self.field = field
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.field}: {self.reason}"
