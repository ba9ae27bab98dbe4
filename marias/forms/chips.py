"""Fields and a base form for questions answered by tapping a chip: a radio button or checkbox."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from marias.models import Player
from marias.stamps import stamp

from .fields import NOT_CHOSEN

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

UNANSWERED = "required"
MAX_AMOUNT = 10**14  # hundredths: well within 64 bits, and within the digits a spreadsheet keeps


class Chip(NamedTuple):
    value: str | int
    label: "StrOrPromise | int"
    note: str = ""  # in small print


class ChipsField(forms.ChoiceField):
    def __init__(self, label: str, chips: Iterable[Chip], **kwargs: Any) -> None:
        self.chips = list(chips)
        kwargs.setdefault("required", False)
        kwargs.setdefault("error_messages", NOT_CHOSEN)
        choices = [(chip.value, str(chip.label)) for chip in self.chips]
        super().__init__(label=label, choices=choices, **kwargs)


class Chips(ChipsField, forms.TypedChoiceField):
    """A question that takes one of several chips."""

    widget = forms.RadioSelect

    def to_python(self, value: Any) -> Any:
        """Read a missing answer as the preselected one: its question may be new."""
        return super().to_python(self.initial if value is None else value)


class Ticks(ChipsField, forms.TypedMultipleChoiceField):
    """A question that takes any number of its chips."""

    widget = forms.CheckboxSelectMultiple


def one_of(players: Sequence[Player], label: str, proposed: Player | None) -> Chips:
    """Return a question that chooses one of the players."""
    by_id = {str(player.pk): player for player in players}
    chips = [Chip(player.pk, player.name) for player in players]
    initial = proposed.pk if proposed else None
    errors = dict.fromkeys(NOT_CHOSEN, _("%(role)s: choose a player.") % {"role": label})
    return Chips(
        label, chips, coerce=by_id.get, initial=initial, required=True, error_messages=errors
    )


class ChipsForm(forms.Form):
    @property
    def shape(self) -> str:
        """A hash of the questions and their choices, by which live-form.js sees them change."""
        return stamp(
            [(name, getattr(field, "choices", None)) for name, field in self.fields.items()]
        )

    @property
    def first_problem(self) -> str:
        return next((str(errors[0]) for errors in self.errors.values()), "")

    @property
    def is_impossible(self) -> bool:
        """Whether an answer is wrong, and not merely missing."""
        errors = self.errors.as_data().values()
        return any(error.code != UNANSWERED for field in errors for error in field)

    @property
    def shows_errors(self) -> bool:
        """Whether to mark errors at their questions. A draft's missing answers are not marked."""
        return self.is_impossible or "draft" not in self.data

    def ask(self, field: str, message: str) -> None:
        """Add an error that only asks for a missing answer."""
        self.add_error(field, forms.ValidationError(message, code=UNANSWERED))
