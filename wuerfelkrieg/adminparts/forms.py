from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.db import models

from wuerfelkrieg.formats.numbers import whole_number


class WholeNumberField(forms.IntegerField):
    """An integer field that accepts grouped digits. Django's reads a German `1.000` as 1."""

    widget = forms.TextInput

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip()
        MaxLengthValidator(100)(text)
        number = whole_number(text)
        if text and number is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number


# For a ModelAdmin's `formfield_overrides`.
WHOLE_NUMBERS: dict[Any, Any] = {
    models.IntegerField: {"form_class": WholeNumberField, "widget": forms.TextInput({"size": 12})}
}
