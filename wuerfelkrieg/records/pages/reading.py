from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from wuerfelkrieg import board
from wuerfelkrieg.page import Inquiry
from wuerfelkrieg.rules import Round


@dataclass(frozen=True)
class Reading:
    """What one of the players' pages has to say."""

    content: SafeString
    # What its address needs besides the op and the table.
    query: Mapping[str, str | int] = field(default_factory=dict)
    inquiry: Inquiry | None = None
    details: SafeString = field(default_factory=SafeString)
    notice: str = ""
    is_not_found: bool = False


def listed(rounds: Sequence[Round], opponent: str) -> SafeString:
    """A match's rounds, from the first to the last."""
    rows = "".join(board.row(number, played, opponent) for number, played in enumerate(rounds, 1))
    return SafeString(f'<ol class="wk-rounds">{rows}</ol>' if rows else "")
