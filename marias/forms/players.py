"""The form for the names of those who sit at the table."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from casino.accounts.names import login_key as spelling
from casino.accounts.names import look_of
from marias.models import NAME_LENGTH, SEATS, Player
from marias.sheets import Seat

from .fields import Text

MAX_PLAYERS = 8  # over a whole sheet, with those who have left


class PlayersForm(forms.Form):
    """Asks for three or four names. After validation, `seats` holds them with their players.

    A name that is already on the sheet is that person, wherever it is typed. A new name may
    be a newcomer's, or the corrected name of anyone who is missing. Money depends on it, so the
    form asks.
    """

    def __init__(
        self, data: Any = None, *, known: Sequence[Player] = (), played: bool = False
    ) -> None:
        super().__init__(data, label_suffix="")
        self.known = {spelling(player.name): player for player in known}
        self.seated = {player.seat: player for player in known}
        self.played = played
        self.seats: list[Seat] = []
        self._renamed: set[Player] = set()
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
        """Yield each name's field, and the field that asks if a new name is a newcomer's."""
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
        for seat, name in names.items():
            self._check(seat, name, [other for at, other in names.items() if at < seat])
        spellings = set(map(spelling, names.values()))
        missing = [player for key, player in self.known.items() if key not in spellings]
        self.seats = [Seat(name, self._who(seat, name, missing)) for seat, name in names.items()]
        newcomers = sum(seat.player is None for seat in self.seats)
        if not self.errors and len(self.known) + newcomers > MAX_PLAYERS:
            message = _("A sheet holds at most %(count)s people. Settle up and open a new one.")
            self.add_error(None, message % {"count": MAX_PLAYERS})

    def _check(self, seat: int, name: str, before: list[str]) -> None:
        if spelling(name) not in self.known and not look_of(name).strip():
            self.add_error(f"name_{seat}", _("This name is invisible."))
        elif any(self._pass_for_each_other(name, other) for other in before):
            message = _("%(name)s is at the table already. Add an initial to tell them apart.")
            self.add_error(f"name_{seat}", message % {"name": name})

    def _pass_for_each_other(self, one: str, other: str) -> bool:
        spellings = {spelling(one), spelling(other)}
        is_new = not spellings <= self.known.keys()
        return len(spellings) == 1 or (is_new and look_of(one) == look_of(other))

    def _who(self, seat: int, name: str, missing: list[Player]) -> Player | None:
        """Return the known player whom a name means, or None. Add a question if that is unclear."""
        if known := self.known.get(spelling(name)):
            return known
        if not (self.played and missing):
            return None
        question, players = f"who_{seat}", {str(player.pk): player for player in missing}
        same = _("The same person as %(old)s: only the name changes.")
        self.fields[question] = forms.ChoiceField(
            label=_("Who is %(new)s?") % {"new": name},
            choices=[
                *((pk, same % {"old": player.name}) for pk, player in players.items()),
                ("new", _("Someone new, who starts at zero.")),
            ],
        )
        answer = self.data.get(question, "")
        player = players.get(answer)
        if player in self._renamed:
            self.add_error(question, _("Two names cannot be the same person."))
        elif player:
            self._renamed.add(player)
        elif answer != "new":
            self.add_error(question, _("Choose one, so that the money stays with its owner."))
        return player
