"""Form fields for typed text, whole numbers and money."""

from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from marias import money
from wuerfelkrieg.formats.numbers import whole_number
from wuerfelkrieg.formats.text import tidy

LONGEST_TYPED = 200
# Replaces Django's own messages, which address the reader formally in German and Czech.
NOT_CHOSEN = dict.fromkeys(("required", "invalid_choice"), gettext_lazy("Choose one of these."))


class Text(forms.CharField):
    """One line of tidied text. Its raw length is checked first, as tidying takes quadratic time."""

    default_error_messages = {
        "required": gettext_lazy("Fill this in."),
        "max_length": gettext_lazy("This is too long: at most %(limit_value)s characters fit."),
    }

    def to_python(self, value: Any) -> str:
        typed = str(value or "")
        if len(typed) > LONGEST_TYPED:
            limit = {"limit_value": self.max_length}
            raise forms.ValidationError(self.error_messages["max_length"], params=limit)
        text = tidy(typed)
        if not text.isprintable() or (typed.strip() and not text):
            raise forms.ValidationError(_("This holds a character that cannot be shown."))
        return text


class WholeNumber(Text):
    """A whole number from `low` to `high`, typed as text.

    Django's IntegerField reads `1.000` as 1, and a number input sends what it cannot read as empty.
    """

    widget = forms.TextInput({"inputmode": "numeric"})

    def __init__(self, low: int, high: int, **kwargs: Any) -> None:
        super().__init__(max_length=30, **kwargs)
        self.low, self.high = low, high

    def clean(self, value: Any) -> int | None:
        if not (text := super().clean(value)):
            return None
        number = whole_number(text)
        if number is None or not self.low <= number <= self.high:
            message = _("Enter a whole number from %(low)s to %(high)s.")
            raise forms.ValidationError(message, params={"low": self.low, "high": self.high})
        return number


class Money(Text):
    """An amount in hundredths. It may be typed with its `currency`, and with no other."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def __init__(self, most: int, currency: str, **kwargs: Any) -> None:
        super().__init__(max_length=30, **kwargs)
        self.most, self.currency = most, currency

    def clean(self, value: Any) -> int:
        try:
            amount, typed = money.parse(super().clean(value))
        except ValueError:
            message = _("Enter an amount with at most two decimals, such as 0.20.")
            raise forms.ValidationError(message) from None
        if not 0 < amount <= self.most:
            message = _("Enter an amount from 0.01 to %(most)s.")
            raise forms.ValidationError(message, params={"most": as_typed(self.most)})
        if typed and self.currency and not money.same_currency(typed, self.currency):
            message = _("This is in %(typed)s, but the currency is %(currency)s.")
            raise forms.ValidationError(message, params={"typed": typed, "currency": self.currency})
        return amount


def as_typed(amount: int) -> str:
    """Format an amount as the initial value of a `Money` field."""
    return money.show(amount, get_language())
