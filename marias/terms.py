from dataclasses import dataclass, field, replace

from .settlement import Rules


@dataclass(frozen=True, slots=True)
class Terms:
    """The rules and stakes of a table. `base` is in hundredths of the currency."""

    preset: str = "classic"
    rules: Rules = field(default_factory=Rules)
    base: int = 20
    currency: str = "Kč"

    def for_players(self, count: int) -> "Terms":
        return replace(self, rules=replace(self.rules, players=count))
