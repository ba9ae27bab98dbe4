"""Who sits at the table."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from marias.models import NAME_LENGTH, SEATS, Player
from marias.sheets import Seat

from .fields import Text

MAX_PLAYERS = 8  # over a whole sheet, with those who have left


class PlayersForm(forms.Form):
    """After validation, `seats` holds the table.

    A name that is already on the sheet is that person, wherever it is typed. A new name typed
    over someone who has played may be a correction or a newcomer. Money depends on it, so the
    form asks.
    """

    def __init__(
        self, data: Any = None, *, known: Sequence[Player] = (), played: bool = False
    ) -> None:
        super().__init__(data, label_suffix="")
        self.known = {player.name.casefold(): player for player in known}
        self.seated = {player.seat: player for player in known}
        self.played = played
        self.seats: list[Seat] = []
        for seat in range(SEATS):
            self.fields[f"name_{seat}"] = Text(
                label=_("Player %(number)s") % {"number": seat + 1}
                if seat < SEATS - 1
                else _("Player 4, if any"),
                max_length=NAME_LENGTH,
                required=False,
                initial=self.seated.get(seat),
                widget=forms.TextInput({"autocapitalize": "words", "autocomplete": "off"}),
            )

    def rows(self) -> Iterator[tuple[forms.BoundField, forms.BoundField | None]]:
        """Each name, with its question if one has come up."""
        for seat in range(SEATS):
            question = f"who_{seat}"
            yield self[f"name_{seat}"], self[question] if question in self.fields else None

    def clean(self) -> None:
        if self.errors:
            return
        typed = {seat: self.cleaned_data[f"name_{seat}"] for seat in range(SEATS)}
        names = {seat: name for seat, name in typed.items() if name}
        if len(names) < SEATS - 1:
            empty = next(seat for seat in typed if seat not in names)
            self.add_error(f"name_{empty}", _("Mariáš needs at least three players."))
        keys: list[str] = []
        for seat, name in names.items():
            if name.casefold() in keys:
                message = _("%(name)s is at the table already. Add an initial to tell them apart.")
                self.add_error(f"name_{seat}", message % {"name": name})
            keys.append(name.casefold())
        self.seats = [Seat(name, self._who(seat, name, keys)) for seat, name in names.items()]
        newcomers = sum(seat.player is None for seat in self.seats)
        if not self.errors and len(self.known) + newcomers > MAX_PLAYERS:
            message = _("A sheet holds at most %(count)s people. Settle up and open a new one.")
            self.add_error(None, message % {"count": MAX_PLAYERS})

    def _who(self, seat: int, name: str, keys: list[str]) -> Player | None:
        if known := self.known.get(name.casefold()):
            return known
        before = self.seated.get(seat)
        if before is None or before.name.casefold() in keys:
            return None
        return before if not self.played or self._is_renamed(seat, before, name) else None

    def _is_renamed(self, seat: int, before: Player, name: str) -> bool:
        names = {"old": before.name, "new": name}
        question = f"who_{seat}"
        self.fields[question] = forms.ChoiceField(
            label=_("Are %(old)s and %(new)s the same person?") % names,
            choices=[
                ("same", _("Yes, only the name changes.")),
                ("new", _("No. %(new)s starts at zero, and %(old)s stays on the sheet.") % names),
            ],
        )
        answer = self.data.get(question)
        if answer not in ("same", "new"):
            self.add_error(question, _("Choose one, so that the money stays with its owner."))
        return bool(answer == "same")
